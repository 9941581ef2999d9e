// Counts what takes code, in one method or in a tree of them. docs/lab.md says what the names mean.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;

namespace Jitlake;

// Whole numbers by name.
sealed class Counts : Dictionary<string, int>
{
    // RyuJIT keeps a struct of more fields in memory.
    const int MaxPromotedFields = 4;

    static readonly string[] OfInstructions =
    {
        "instructions", "branches", "folded_branches", "switches", "switch_cases", "loops", "returns", "throws",
        "allocations", "field_loads", "field_stores", "reference_stores", "static_accesses", "array_accesses",
        "span_accesses", "array_store_checks", "type_checks", "arithmetic", "divisions", "literals", "struct_copy_moves",
        "struct_local_moves", "generic_lookups", "calls", "virtual_calls", "native_calls", "throwing_calls",
        "intrinsic_calls", "compared_chars", "call_args", "call_struct_moves",
    };

    public void Increment(string name, int count = 1) => this[name] = this.GetValueOrDefault(name) + count;

    public void Increment(string name, bool isSo) => Increment(name, isSo ? 1 : 0);

    // Calls that were inlined are left out.
    public static Counts In(List<Import> methods)
    {
        var counts = new Counts();
        Array.ForEach(OfInstructions, name => counts[name] = 0);
        foreach (Import method in methods)
        {
            method.Reached.ForEach(instruction => counts.Include(instruction, method));
            method.Sites.FindAll(site => site.Inlinee == null).ForEach(counts.Include);
        }
        return counts;
    }

    // What the methods of a tree pay for only once.
    public static Counts SharedIn(List<Import> tree)
    {
        var lookups = new HashSet<(MethodBase, MemberInfo)>();
        var initialized = new HashSet<Type>();
        var throwers = new HashSet<MethodBase>();
        var exposed = new HashSet<Variable>();
        bool hasFrame = false;
        bool hasRangeCheck = false;
        foreach (Import method in tree)
        {
            foreach (Instruction instruction in method.Reached)
            {
                if (NeedsLookup(instruction, method))
                {
                    lookups.Add((method.Body.Method, instruction.Member is MethodInfo { IsGenericMethod: true } or Type
                        ? instruction.Member
                        : instruction.Member.DeclaringType));
                }
                hasRangeCheck |= instruction.Name is "ldelem" or "ldelema" or "stelem"
                    || method.SiteAt(instruction.Offset)?.Kind == CallKind.Indexer;
                if (IsStatic(instruction) && instruction.Member.DeclaringType is { TypeInitializer: not null } owner)
                {
                    initialized.Add(owner);
                }
            }
            foreach (Site call in method.Sites.FindAll(site => site.Inlinee == null && site.Kind == CallKind.Call))
            {
                hasFrame |= !call.IsTailCall;
                if (call.NeverReturns)
                {
                    throwers.Add(call.Target);
                }
                foreach (Value argument in call.Arguments)
                {
                    if (argument is Address address)
                    {
                        exposed.Add(address.Variable);
                    }
                }
            }
        }
        var counts = new Counts
        {
            ["generic_lookups"] = lookups.Count,
            ["class_init_checks"] = initialized.Count,
            ["core_init_checks"] = new List<Type>(initialized).FindAll(type => type.Assembly == typeof(object).Assembly).Count,
            ["throwers"] = throwers.Count,
            ["frame"] = hasFrame ? 1 : 0,
            ["range_failure"] = hasRangeCheck ? 1 : 0,
            ["exposed_moves"] = 0,
            ["exposed_references"] = 0,
            ["exposed_uses"] = 0,
        };
        foreach (Variable variable in exposed)
        {
            counts.Increment("exposed_moves", Math.Max(1, Layout.Of(variable.Type).Moves));
            counts.Increment("exposed_references", Math.Min(1, Layout.Of(variable.Type).References));
            counts.Increment("exposed_uses", variable.Uses);
        }
        return counts;
    }

    void Include(Instruction instruction, Import method)
    {
        bool isCondition = instruction.Code.FlowControl == FlowControl.Cond_Branch;
        if (method.FoldedOffsets.Contains(instruction.Offset))
        {
            Increment("folded_branches", isCondition);
            return;
        }
        string name = instruction.Name;
        Type type = instruction.Member as Type ?? (instruction.Member as FieldInfo)?.FieldType;
        bool storesReference = instruction.Code == OpCodes.Stelem_Ref || instruction.Code == OpCodes.Stind_Ref || Layout.IsReference(type);
        Increment("instructions");
        Increment("branches", isCondition && name != "switch");
        Increment("switch_cases", name == "switch" ? instruction.Targets.Length : 0);
        Increment("loops", Array.Exists(instruction.Targets, target => target <= instruction.Offset));
        Increment("generic_lookups", NeedsLookup(instruction, method));
        Increment("static_accesses", IsStatic(instruction));
        Increment("array_store_checks", name is "stelem" or "ldelema" && storesReference);
        if (name is "stfld" or "stsfld" or "stobj" or "stelem" or "stind" && !method.UnguardedOffsets.Contains(instruction.Offset))
        {
            Increment("reference_stores", storesReference ? 1 : Layout.Of(type).References);
        }
        if (name is "ldfld" or "stfld" or "ldsfld" or "stsfld" or "ldobj" or "stobj" or "initobj" or "ldelem" or "stelem")
        {
            Increment("struct_copy_moves", Layout.Of(type).Moves);
        }
        if (name is "ldloc" or "stloc" && Layout.Of(method.Body.Locals[(int)instruction.Number]) is { Fields: > MaxPromotedFields } local)
        {
            Increment("struct_local_moves", local.Moves);
        }
        if (KindOf(instruction, method.Body) is string kind)
        {
            Increment(kind);
        }
    }

    // Data in the image has a constant address, and no initializer.
    static bool IsStatic(Instruction instruction) =>
        instruction.Member is FieldInfo { IsStatic: true } field && !field.Attributes.HasFlag(FieldAttributes.HasFieldRVA);

    // An object knows its own type; all else that shared code does with a type argument begins with a lookup.
    static bool NeedsLookup(Instruction instruction, Import method)
    {
        bool needsType = instruction.Name is "newobj" or "newarr" or "isinst" or "castclass" or "unbox" or "ldtoken"
            || (instruction.Name == "box" && instruction.Member is Type { IsValueType: true })
            || IsStatic(instruction)
            || instruction.Member is MethodBase call
                && (call.IsStatic || call.IsGenericMethod || call.DeclaringType is { IsValueType: true } or { IsInterface: true });
        if (!needsType || !Folding.IsShared(instruction.Member) || method.FoldedOffsets.Contains(instruction.Offset))
        {
            return false;
        }
        Site site = method.SiteAt(instruction.Offset);
        return site == null || (instruction.Name == "newobj" && !site.Target.DeclaringType.IsValueType)
            || (site.Inlinee?.Reached.Exists(inner => NeedsLookup(inner, site.Inlinee)) ?? site.Kind == CallKind.Call);
    }

    static string KindOf(Instruction instruction, Body body) => instruction.Name switch
    {
        "switch" => "switches",
        "ret" => "returns",
        "throw" or "rethrow" => "throws",
        "newarr" => "allocations",
        "newobj" when instruction.Member?.DeclaringType.IsValueType != true => "allocations",
        // The JIT makes no box only to test it or to take it apart.
        "box" when instruction.Member is Type { IsValueType: true }
            && body.At[instruction.End].Name is not ("brtrue" or "brfalse" or "isinst" or "unbox") => "allocations",
        "ldfld" or "ldflda" or "ldind" or "ldobj" or "ldlen" => "field_loads",
        "stfld" or "stind" or "stobj" or "initobj" => "field_stores",
        "ldelem" or "ldelema" or "stelem" => "array_accesses",
        "isinst" or "castclass" or "unbox" => "type_checks",
        "div" or "rem" => "divisions",
        "add" or "sub" or "mul" or "and" or "or" or "xor" or "shl" or "shr" or "neg" or "not" or "ceq" or "cgt" or "clt" => "arithmetic",
        "ldstr" or "ldtoken" or "ldftn" => "literals",
        _ => null,
    };

    void Include(Site call)
    {
        Increment("intrinsic_calls", call.Kind == CallKind.Intrinsic);
        Increment("span_accesses", call.Kind == CallKind.Indexer);
        if (call.Kind != CallKind.Call)
        {
            return;
        }
        Increment("calls");
        Increment("call_args", call.Arguments.Length);
        Increment("virtual_calls", call.IsVirtual);
        Increment("throwing_calls", call.NeverReturns);
        if (call.Target != null)
        {
            Body target = Body.Of(call.Target);
            Increment("native_calls", call.Target.Attributes.HasFlag(MethodAttributes.PinvokeImpl));
            Increment("call_struct_moves", target.StructArgumentMoves + Layout.Of(target.ReturnType).Moves);
            if (target.IsIntrinsic && target.ReturnType == typeof(bool)
                && Array.Find(call.Arguments, value => value is Literal) is Literal text)
            {
                Increment("compared_chars", text.Length);
            }
        }
    }
}
