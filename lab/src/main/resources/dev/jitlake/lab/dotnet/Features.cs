// Describes each inline of a root from the IL and from the inlines before it. docs/lab.md says what the names mean.
using System;
using System.Collections.Generic;
using System.Reflection.Emit;

namespace Jitlake;

sealed class Features
{
    readonly Import root;
    readonly List<Body> earlier = new();

    // The methods of the tree so far, with what the optimizer will know of them.
    List<Import> tree;

    public Features(Import root)
    {
        this.root = root;
        tree = root.Optimized();
    }

    // The callee has just become the site's inlinee. Without a site, only the callee is described.
    public Counts Next(Site site, Import callee)
    {
        List<Import> before = tree;
        tree = root.Optimized();
        List<Import> live = site == null ? callee.Optimized() : tree.FindAll(method => method.Origin == callee);
        Counts features = Counts.In(live);
        Counts ofRoot = Counts.In(before);
        features["root_calls"] = ofRoot["calls"];
        features["inlines_before"] = earlier.Count;
        features["same_callee_before"] = earlier.FindAll(body => body == callee.Body).Count;
        earlier.Add(callee.Body);
        DescribeCallee(live.Count == 0 ? callee : live[0], features);
        if (site != null)
        {
            features.Increment("is_dead", live.Count == 0);
            DescribeSite(site, features);
            DescribeArguments(live.Count == 0 ? site : live[0].Site, features);
            Counts rest = Counts.In(tree.FindAll(method => method.Origin != callee));
            features["folded_instructions"] = ofRoot["instructions"] - rest["instructions"];
            features["folded_calls"] = ofRoot["calls"] - rest["calls"];
            Counts shared = Counts.SharedIn(before);
            foreach ((string name, int count) in Counts.SharedIn(tree))
            {
                features["added_" + name] = count - shared[name];
            }
        }
        return features;
    }

    static void DescribeCallee(Import callee, Counts features)
    {
        Body body = callee.Body;
        features.Increment("dead_instructions", body.At.Count - callee.Reached.Count);
        features.Increment("locals", body.Locals.Count);
        features.Increment("handlers", body.Clauses.Count);
        features.Increment("arg_count", body.Parameters.Count);
        features.Increment("struct_args", body.Parameters.FindAll(Layout.IsStruct).Count);
        features.Increment("struct_arg_moves", body.StructArgumentMoves);
        features.Increment("returns_value", body.ReturnType != typeof(void));
        features.Increment("returns_reference", Layout.IsReference(body.ReturnType));
        features.Increment("returned_struct_moves", Layout.Of(body.ReturnType).Moves);
        features.Increment("constant_returns", callee.Returned.FindAll(value => value.IsConstant).Count);
        features.Increment("returns_call", callee.Returned.Exists(value => value is Result result && result.Site.Caller == callee));
        features.Increment("is_static", body.Method.IsStatic);
        features.Increment("is_constructor", body.Method.IsConstructor);
        features.Increment("is_struct_method", !body.Method.IsStatic && body.Method.DeclaringType.IsValueType);
        features.Increment("is_shared_generic", Folding.IsShared(body.Method));
    }

    static void DescribeSite(Site site, Counts features)
    {
        // An inlinee that only hands the result on leaves it to its own caller.
        Site user = site;
        while (user.Consumer?.Name == "ret" && user.Caller.Result != null && user.Caller.Site != null)
        {
            user = user.Caller.Site;
        }
        features.Increment("result_unused", user.Consumer?.Name == "pop");
        features.Increment("result_tested", user.Consumer?.Code.FlowControl == FlowControl.Cond_Branch);
        features.Increment("result_passed", user.Consumer?.Code.FlowControl == FlowControl.Call);
        features.Increment("result_returned", site.Consumer?.Name == "ret");
        features.Increment("is_virtual", site.IsVirtual);
        features.Increment("is_tail_call", site.IsTailCall);
        for (Site call = site; call != null; call = call.Caller.Site)
        {
            int offset = call.Call.Offset;
            features.Increment("in_loop", call.Caller.Body.LoopsAround(offset));
            features.Increment("in_try", call.Caller.Body.TriesAround(offset));
            features.Increment("calls_after",
                call.Caller.Sites.FindAll(later => later.Call.Offset > offset && later.Kind == CallKind.Call).Count);
        }
    }

    static void DescribeArguments(Site site, Counts features)
    {
        int Those(Predicate<Value> test) => Array.FindAll(site.Arguments, test).Length;

        features.Increment("constant_args", Those(value => value.IsConstant));
        features.Increment("literal_args", Those(value => value is Literal));
        features.Increment("fresh_args", Those(value => value is Instance));
        features.Increment("address_args", Those(value => value is Address));
        features.Increment("call_result_args", Those(value => value is Result));
        features.Increment("checks_null", site.Call.Name == "callvirt" && site.Arguments[0].IsZero == null);
    }
}
