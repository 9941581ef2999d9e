// Walks a method's IL as RyuJIT's importer does: in its order, and only into the blocks that constants leave alive.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;

namespace Jitlake;

sealed class Import
{
    public readonly Body Body;

    // Where it is inlined; null for a root.
    public readonly Site Site;

    // For a method of an optimized tree, the same as the importer saw it; else null.
    public readonly Import Origin;

    // The instructions that are reached; of those, the ones that need no code, and the stores that need no GC barrier.
    public readonly List<Instruction> Reached = new();
    public readonly HashSet<int> FoldedOffsets = new();
    public readonly HashSet<int> UnguardedOffsets = new();

    public readonly List<Site> Sites = new();
    public readonly List<Value> Returned = new();

    readonly Dictionary<int, Site> sitesByOffset = new();
    readonly Dictionary<long, Variable> variables = new();
    readonly Dictionary<long, Value> stored = new();
    readonly List<(int Offset, List<Value> Stack)> pending = new();
    readonly HashSet<int> seen = new();
    List<Value> stack;

    public Import(MethodBase method) : this(Body.Of(method), null, null)
    {
    }

    Import(Body body, Site site, Import origin)
    {
        (Body, Site, Origin) = (body, site, origin);
        Schedule(0, new List<Value>());
        while (pending.Count > 0)
        {
            (int offset, stack) = pending[^1];
            pending.RemoveAt(pending.Count - 1);
            ReadBlock(offset);
        }
    }

    public static Import Inline(Site site, MethodBase callee) => site.Inlinee = new Import(Body.Of(callee), site, null);

    // This method and all that is inlined into it so far, walked again as later phases see them: constants now also
    // come out of inlinees, and pass through locals that are assigned once.
    public List<Import> Optimized()
    {
        var tree = new List<Import> { new(Body, null, this) };
        for (int at = 0; at < tree.Count; at++)
        {
            tree.AddRange(tree[at].Sites.ConvertAll(site => site.Inlinee).FindAll(inlinee => inlinee != null));
        }
        return tree;
    }

    // Null unless it returns in one place, or the same constant in all.
    public Value Result =>
        Returned.Count == 1 || (Returned.Count > 1 && Returned.TrueForAll(value => value.IsConstant && value == Returned[0]))
            ? Returned[0]
            : null;

    public Site SiteAt(int offset) => sitesByOffset.GetValueOrDefault(offset);

    void Schedule(int offset, List<Value> entering)
    {
        if (Body.At.ContainsKey(offset) && seen.Add(offset))
        {
            pending.Add((offset, entering.ConvertAll(value => value is Address ? value : Value.Unknown)));
        }
    }

    void ReadBlock(int offset)
    {
        foreach (ExceptionHandlingClause clause in Body.Clauses.FindAll(clause => clause.TryOffset == offset))
        {
            Schedule(clause.HandlerOffset, new List<Value>());
            Schedule(clause.Flags == ExceptionHandlingClauseOptions.Filter ? clause.FilterOffset : -1, new List<Value>());
        }
        for (Instruction instruction = Body.At[offset]; ; instruction = Body.At[instruction.End])
        {
            Reached.Add(instruction);
            Value value = instruction.Code.FlowControl == FlowControl.Call ? Call(instruction) : Execute(instruction);
            if (!instruction.FallsThrough || Body.BlockStarts.Contains(instruction.End))
            {
                Successors(instruction, value).ForEach(successor => Schedule(successor, stack));
                return;
            }
        }
    }

    static List<int> Successors(Instruction last, Value condition)
    {
        var successors = new List<int>(last.Targets);
        if (last.FallsThrough)
        {
            successors.Insert(last.Name == "switch" ? successors.Count : 0, last.End);
        }
        return last.Code.FlowControl == FlowControl.Cond_Branch && condition is Integer known
            ? new List<int> { successors[(int)Math.Min((ulong)known.Number, (ulong)last.Targets.Length)] }
            : successors;
    }

    Value Execute(Instruction instruction)
    {
        Value[] operands = Pop(instruction, instruction.Name == "ret" ? stack.Count : instruction.Pops);
        Value value = Folding.Of(instruction, operands);
        if (value != null)
        {
            FoldedOffsets.Add(instruction.Offset);
        }
        value ??= Evaluate(instruction, operands);
        for (int left = instruction.Pushes; left > 0; left--)
        {
            stack.Add(value);
        }
        return value;
    }

    Value Evaluate(Instruction instruction, Value[] operands)
    {
        int index = (int)instruction.Number;
        switch (instruction.Name)
        {
            case "ldc":
                return instruction.Code.Name.StartsWith("ldc.i", StringComparison.Ordinal)
                    ? new Integer(instruction.Number)
                    : new Literal(instruction.Number, 0);
            case "ldnull":
                return new Integer(0);
            case "ldstr":
                return new Literal(index, Body.Method.Module.ResolveString(index).Length);
            case "ldtoken" when instruction.Member is Type type:
                return new TypeOf(type);
            case "box" when instruction.Member is Type type:
                return !type.IsValueType ? operands[0] : Nullable.GetUnderlyingType(type) == null ? new Instance(type) : Value.Unknown;
            case "ldarg" when Site?.Arguments.Length == Body.Parameters.Count && !Body.ChangedArguments.Contains(index):
                return Site.Arguments[index].Known;
            case "ldloc" when stored.TryGetValue(index, out Value value):
                return value;
            case "stloc" when Origin != null && operands[0] is not Jitlake.Result && operands[0] != Value.Unknown
                && Body.IsAssignedOnce(index):
                return stored[index] = operands[0];
            case "stfld" or "stobj" or "stind" when operands[0] is Address || operands[1].IsConstant:
                UnguardedOffsets.Add(instruction.Offset);
                return Value.Unknown;
            case "ldarg" or "starg" or "ldarga":
                return Use(~index, Body.Parameters[index], instruction.Name == "ldarga");
            case "ldloc" or "stloc" or "ldloca":
                return Use(index, Body.Locals[index], instruction.Name == "ldloca");
            case "dup":
            case "ldflda" when operands[0] is Address:
                return operands[0];
            case "ret":
                Returned.AddRange(operands);
                return Value.Unknown;
            default:
                return Value.Unknown;
        }
    }

    Value Use(long key, Type type, bool isAddress)
    {
        variables.TryAdd(key, new Variable { Type = type });
        variables[key].Uses++;
        return isAddress ? new Address(variables[key]) : Value.Unknown;
    }

    Value Call(Instruction call)
    {
        var site = new Site { Caller = this, Call = call, Target = call.Member as MethodBase };
        if (site.Target == null)
        {
            // An indirect call. A wrong guess at its signature only leaves values unknown.
            site.Arguments = Pop(call, stack.Count);
            Sites.Add(site);
            return null;
        }
        bool isNew = call.Name == "newobj";
        Type owner = site.Target.DeclaringType;
        Body target = Body.Of(site.Target);
        var arguments = new List<Value>(Pop(call, target.Parameters.Count - (isNew ? 1 : 0)));
        if (isNew)
        {
            arguments.Insert(0, owner.IsValueType ? Use(Body.Locals.Count + call.Offset, owner, true) : new Instance(owner));
        }
        site.Arguments = arguments.ToArray();
        Import inlinee = Origin?.SiteAt(call.Offset)?.Inlinee;
        Value folded = target.IsIntrinsic && inlinee == null ? Folding.OfIntrinsic(site.Target, site.Arguments) : null;
        if (folded == null)
        {
            Sites.Add(sitesByOffset[call.Offset] = site);
            site.Inlinee = inlinee == null ? null : new Import(inlinee.Body, site, inlinee);
        }
        else
        {
            FoldedOffsets.Add(call.Offset);
        }
        if (isNew)
        {
            stack.Add(arguments[0] as Instance ?? Value.Unknown);
        }
        else if (target.ReturnType != typeof(void))
        {
            stack.Add(folded ?? new Result(site).Known);
        }
        return null;
    }

    Value[] Pop(Instruction consumer, int count)
    {
        var values = new Value[count];
        while (count-- > 0)
        {
            values[count] = stack.Count == 0 ? Value.Unknown : stack[^1];
            stack.RemoveRange(Math.Max(0, stack.Count - 1), Math.Min(1, stack.Count));
            if (values[count] is Result result && result.Site.Caller == this)
            {
                result.Site.Consumer ??= consumer;
            }
        }
        return values;
    }
}
