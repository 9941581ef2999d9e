using System;
using System.Reflection;

namespace Jitlake;

// What a call that is not inlined becomes: a call, a load behind a range check, a few instructions, or nothing.
enum CallKind { Call, Indexer, Intrinsic, Cast }

// A call in a method of the tree. Target is null for an indirect one.
sealed class Site
{
    public Import Caller;
    public Instruction Call;
    public MethodBase Target;
    public Value[] Arguments;

    // The instruction that takes the result, if it is in the same block.
    public Instruction Consumer;

    // Null unless it has been inlined.
    public Import Inlinee;

    public CallKind Kind =>
        Target == null || !Body.Of(Target).IsIntrinsic ? CallKind.Call
        : Target.Name is "get_Item" or "get_Chars" ? CallKind.Indexer
        : Target.DeclaringType.Name == "Unsafe" ? CallKind.Cast
        // The JIT unrolls these only over a constant length.
        : Target.DeclaringType.Name is "String" or "SpanHelpers" or "MemoryExtensions" && Target.Name != "get_Length" ? CallKind.Call
        : CallKind.Intrinsic;

    public bool IsVirtual => Call.Name == "callvirt" && Target is { IsVirtual: true, IsFinal: false };

    public bool NeverReturns => Target != null && !IsVirtual && !Body.Of(Target).Returns;

    // Whether the root returns right after it.
    public bool IsTailCall =>
        Call.Name != "newobj" && Caller.Body.At.TryGetValue(Call.End, out Instruction next) && next.Name == "ret"
        && Caller.Site?.IsTailCall != false;

    public bool Calls(MethodBase callee) => Target?.HasSameMetadataDefinitionAs(callee) == true;

    // The JIT devirtualizes calls, and chooses a delegate's real constructor.
    public bool MayCall(MethodBase callee) =>
        Target is { IsVirtual: true }
            ? callee.Name.EndsWith(Target.Name, StringComparison.Ordinal)
            : Call.Name == "newobj" && Target?.DeclaringType.BaseType == typeof(MulticastDelegate)
                && callee.DeclaringType == typeof(MulticastDelegate);
}
