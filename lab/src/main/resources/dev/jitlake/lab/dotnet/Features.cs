// Describes each inline of a root from the IL and from the inlines before it. docs/lab.md says what the names mean.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;

namespace Jitlake;

sealed class Features
{
    static readonly string[] Counted =
    {
        "reached_bytes", "instructions", "branches", "folded_branches", "switches", "switch_cases", "loops", "returns",
        "throws", "allocations", "field_loads", "field_stores", "reference_stores", "static_accesses",
        "class_init_checks", "array_accesses", "type_checks", "arithmetic", "divisions", "literals", "struct_copy_bytes",
        "generic_lookups", "calls", "virtual_calls", "intrinsic_calls", "throwing_calls", "call_args",
        "call_struct_bytes",
    };

    readonly Type rootType;

    // The root and the inlinees so far, and for each inlinee its site, where that is known.
    readonly List<Import> tree = new();
    readonly Dictionary<Import, Site> sites = new();

    Dictionary<string, int> features;

    public Features(Import root)
    {
        tree.Add(root);
        rootType = root.Body.Method.DeclaringType;
    }

    // Without a site, only the callee is described.
    public Dictionary<string, int> Next(Site site, Import callee)
    {
        features = new Dictionary<string, int>();
        Array.ForEach(Counted, name => features[name] = 0);
        callee.Reached.ForEach(instruction => Count(instruction, callee));
        callee.Sites.ForEach(Count);
        DescribeSignature(callee);
        List<Site> calls = new();
        tree.ForEach(import => calls.AddRange(import.Sites.FindAll(call => call.Inlinee == null)));
        features["root_calls"] = calls.FindAll(call => !call.IsIntrinsic).Count;
        features["inlines_before"] = tree.Count - 1;
        features["same_callee_before"] = tree.FindAll(import => import.Body == callee.Body).Count;
        if (site != null)
        {
            DescribeSite(site, callee);
            calls.Remove(site);
            calls.AddRange(callee.Sites);
            DescribeAddresses(site, callee, calls);
            sites[callee] = site;
        }
        tree.Add(callee);
        return features;
    }

    void Add(string name, bool isSo) => Add(name, isSo ? 1 : 0);

    void Add(string name, int count = 1) => features[name] = features.GetValueOrDefault(name) + count;

    void Count(Instruction instruction, Import callee)
    {
        bool isCondition = instruction.Code.FlowControl == FlowControl.Cond_Branch;
        Add("reached_bytes", instruction.End - instruction.Offset);
        if (callee.FoldedOffsets.Contains(instruction.Offset))
        {
            Add("folded_branches", isCondition);
            return;
        }
        string name = instruction.Name;
        Type type = instruction.Member as Type ?? (instruction.Member as FieldInfo)?.FieldType;
        Add("instructions");
        Add("branches", isCondition && name != "switch");
        Add("switch_cases", name == "switch" ? instruction.Targets.Length : 0);
        Add("loops", Array.Exists(instruction.Targets, target => target <= instruction.Offset));
        Add("generic_lookups", NeedsType(instruction) && Folding.IsShared(instruction.Member));
        if (name is "stfld" or "stsfld" or "stobj" or "stelem" or "stind")
        {
            Add("reference_stores", type != null ? Folding.HasReferences(type) : instruction.Code.Name.EndsWith(".ref", StringComparison.Ordinal));
        }
        if (name is "ldfld" or "stfld" or "ldsfld" or "stsfld" or "ldobj" or "stobj" or "initobj" or "ldelem" or "stelem")
        {
            Add("struct_copy_bytes", Layout.Of(type).Bytes);
        }
        if (instruction.Member is FieldInfo { IsStatic: true, DeclaringType: Type owner })
        {
            Add("class_init_checks", owner.TypeInitializer != null && owner != rootType);
        }
        if (KindOf(instruction, callee.Body) is string kind)
        {
            Add(kind);
        }
    }

    static bool NeedsType(Instruction instruction) =>
        instruction.Name is "newobj" or "newarr" or "isinst" or "castclass" or "unbox" or "ldtoken"
        || instruction.Member is FieldInfo { IsStatic: true } or MethodInfo { IsStatic: true } or MethodInfo { IsGenericMethod: true };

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
        "ldsfld" or "ldsflda" or "stsfld" => "static_accesses",
        "ldelem" or "ldelema" or "stelem" => "array_accesses",
        "isinst" or "castclass" or "unbox" => "type_checks",
        "div" or "rem" => "divisions",
        "add" or "sub" or "mul" or "and" or "or" or "xor" or "shl" or "shr" or "neg" or "not" or "ceq" or "cgt" or "clt" => "arithmetic",
        "ldstr" or "ldtoken" or "ldftn" => "literals",
        _ => null,
    };

    void Count(Site call)
    {
        if (call.IsIntrinsic)
        {
            Add("intrinsic_calls");
            return;
        }
        Add("calls");
        Add("call_args", call.Arguments.Length);
        if (call.Target != null)
        {
            Add("virtual_calls", IsVirtual(call));
            Add("throwing_calls", !Body.Of(call.Target).Returns);
            Add("call_struct_bytes", StructBytes(Body.Of(call.Target).Parameters) + Layout.Of(ReturnTypeOf(call.Target)).Bytes);
        }
    }

    static bool IsVirtual(Site call) => call.Call.Name == "callvirt" && call.Target is { IsVirtual: true, IsFinal: false };

    static Type ReturnTypeOf(MethodBase method) => (method as MethodInfo)?.ReturnType ?? typeof(void);

    static int StructBytes(List<Type> types) => Sum(types, type => Layout.Of(type).Bytes);

    static int Sum<T>(List<T> items, Func<T, int> figure)
    {
        int sum = 0;
        items.ForEach(item => sum += figure(item));
        return sum;
    }

    void DescribeSignature(Import callee)
    {
        Body body = callee.Body;
        Type returned = ReturnTypeOf(body.Method);
        Add("arg_count", body.Parameters.Count);
        Add("struct_args", body.Parameters.FindAll(Layout.IsStruct).Count);
        Add("struct_arg_bytes", StructBytes(body.Parameters));
        Add("returns_value", returned != typeof(void));
        Add("returned_struct_bytes", Layout.Of(returned).Bytes);
        Add("constant_returns", callee.Returned.FindAll(value => value.IsConstant).Count);
        Add("returns_call", callee.Returned.Exists(value => value is Result result && result.Site.Caller == callee));
        Add("dead_instructions", body.At.Count - callee.Reached.Count);
        Add("is_static", body.Method.IsStatic);
        Add("returns_reference", Layout.IsReference(returned));
        Add("locals", body.Locals.Count);
        Add("handlers", body.Clauses.Count);
        Add("is_constructor", body.Method.IsConstructor);
        Add("is_struct_method", !body.Method.IsStatic && body.Method.DeclaringType.IsValueType);
        Add("is_shared_generic", Folding.IsShared(body.Method));
    }

    void DescribeSite(Site site, Import callee)
    {
        Add("constant_args", Array.FindAll(site.Arguments, value => value.Known.IsConstant).Length);
        Add("call_result_args", Array.FindAll(site.Arguments, value => value.Known is Result).Length);
        Add("fresh_args", Array.FindAll(site.Arguments, value => value.Known is Instance).Length);
        Add("is_virtual", IsVirtual(site));
        Add("checks_null", site.Call.Name == "callvirt" && site.Arguments[0].Known.IsZero == null);
        Site user = site;
        while (user.Consumer?.Name == "ret" && user.Caller.Result != null && sites.TryGetValue(user.Caller, out Site outer))
        {
            user = outer;
        }
        Add("result_unused", user.Consumer?.Name == "pop");
        Add("result_tested", user.Consumer?.Code.FlowControl == FlowControl.Cond_Branch);
        Add("result_returned", site.Consumer?.Name == "ret");
        Add("result_passed", user.Consumer?.Code.FlowControl == FlowControl.Call);
        Add("caller_bytes_folded", callee.Result?.Known is Integer known ? BytesFolded(user, known) : 0);
        bool isLast = true;
        for (Site call = site; call != null; call = sites.GetValueOrDefault(call.Caller))
        {
            Add("in_loop", call.Caller.Body.LoopsAround(call.Call.Offset));
            Add("in_try", call.Caller.Body.TriesAround(call.Call.Offset));
            Add("calls_after", call.Caller.Sites.FindAll(later => later.Call.Offset > call.Call.Offset && !later.IsIntrinsic).Count);
            isLast &= call.Caller.Body.At.GetValueOrDefault(call.Call.End)?.Name == "ret" && call.Call.Name != "newobj";
        }
        Add("is_tail_call", isLast);
    }

    static int BytesFolded(Site site, Integer result)
    {
        Import caller = site.Caller;
        var folded = new Import(caller.Body.Method, caller.Arguments, new Dictionary<int, Value> { [site.Call.Offset] = result });
        return Sum(caller.Reached, reached => reached.End - reached.Offset) - Sum(folded.Reached, reached => reached.End - reached.Offset);
    }

    // The calls are those that remain after the inline.
    void DescribeAddresses(Site site, Import callee, List<Site> calls)
    {
        int Takers(Variable variable) =>
            calls.FindAll(call => !call.IsIntrinsic && Array.Exists(call.Arguments, value => value.Known is Address address && address.Variable == variable)).Count;

        List<Variable> passed = new List<Value>(site.Arguments)
            .FindAll(value => value.Known is Address).ConvertAll(value => ((Address)value.Known).Variable);
        List<Variable> freed = passed.FindAll(variable => Takers(variable) == 0);
        List<Variable> exposed = new List<Variable>(callee.Variables.Values).FindAll(variable => Takers(variable) > 0);
        Add("address_args", passed.Count);
        Add("address_calls_left", Sum(passed, Takers));
        Add("freed_bytes", Sum(freed, variable => Layout.BytesOf(variable.Type)));
        Add("freed_uses", Sum(freed, variable => variable.Uses));
        Add("freed_references", Sum(freed, variable => Layout.Of(variable.Type).References));
        Add("exposed_bytes", Sum(exposed, variable => Layout.BytesOf(variable.Type)));
        Add("exposed_references", Sum(exposed, variable => Layout.Of(variable.Type).References));
    }
}
