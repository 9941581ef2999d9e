// Walks a method's IL as RyuJIT's importer does: in its order, and only into the blocks that constants leave alive.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;

namespace Jitlake;

sealed class Import
{
    public readonly Body Body;

    // Null if they are unknown.
    public readonly Value[] Arguments;

    // The instructions that are reached, and those of them that need no code.
    public readonly List<Instruction> Reached = new();
    public readonly HashSet<int> FoldedOffsets = new();

    public readonly List<Site> Sites = new();
    public readonly List<Value> Returned = new();
    public readonly Dictionary<long, Variable> Variables = new();

    readonly Dictionary<int, Value> results;
    readonly List<(int Offset, List<Value> Stack)> pending = new();
    readonly HashSet<int> seen = new();
    List<Value> stack;

    // The results are those of calls, by their offsets.
    public Import(MethodBase method, Value[] arguments, Dictionary<int, Value> results = null)
    {
        Body = Body.Of(method);
        Arguments = arguments?.Length == Body.Parameters.Count ? arguments : null;
        this.results = results;
        Schedule(0, new List<Value>());
        while (pending.Count > 0)
        {
            (int offset, stack) = pending[^1];
            pending.RemoveAt(pending.Count - 1);
            ReadBlock(offset);
        }
    }

    // Null unless it returns in one place.
    public Value Result => Returned.Count == 1 ? Returned[0] : null;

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
        Value[] operands = Pop(instruction, instruction.Name == "ret" ? stack.Count : Count(instruction.Code.StackBehaviourPop));
        Value value = Folding.Of(instruction, operands);
        if (value != null)
        {
            FoldedOffsets.Add(instruction.Offset);
        }
        value ??= Evaluate(instruction, operands);
        for (int left = Count(instruction.Code.StackBehaviourPush); left > 0; left--)
        {
            stack.Add(value);
        }
        return value;
    }

    // Such a behaviour is named like Popref_popi_popi.
    static int Count(StackBehaviour behaviour) =>
        behaviour is StackBehaviour.Pop0 or StackBehaviour.Push0 ? 0 : behaviour.ToString().Split('_').Length;

    Value Evaluate(Instruction instruction, Value[] operands)
    {
        int index = (int)instruction.Number;
        switch (instruction.Name)
        {
            case "ldc":
                return instruction.Code.Name.StartsWith("ldc.i", StringComparison.Ordinal) ? new Integer(instruction.Number) : new Literal();
            case "ldnull":
                return new Integer(0);
            case "ldstr":
                return new Literal();
            case "ldtoken" when instruction.Member is Type type:
                return new TypeOf(type);
            case "box" when instruction.Member is Type type:
                return !type.IsValueType ? operands[0] : Nullable.GetUnderlyingType(type) == null ? new Instance(type) : Value.Unknown;
            case "ldarg" when Arguments != null && !Body.ChangedArguments.Contains(index):
                return Arguments[index];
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
        Variables.TryAdd(key, new Variable { Type = type });
        Variables[key].Uses++;
        return isAddress ? new Address(Variables[key]) : Value.Unknown;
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
        var arguments = new List<Value>(Pop(call, site.Target.GetParameters().Length + (site.Target.IsStatic || isNew ? 0 : 1)));
        if (isNew)
        {
            arguments.Insert(0, owner.IsValueType ? Use(Body.Locals.Count + call.Offset, owner, true) : new Instance(owner));
        }
        site.Arguments = arguments.ToArray();
        site.IsIntrinsic = Folding.IsIntrinsic(site.Target);
        Value folded = site.IsIntrinsic ? Folding.OfIntrinsic(site.Target, site.Arguments) : null;
        if (folded == null)
        {
            Sites.Add(site);
        }
        else
        {
            FoldedOffsets.Add(call.Offset);
        }
        if (isNew)
        {
            stack.Add(arguments[0] as Instance ?? Value.Unknown);
        }
        else if (((site.Target as MethodInfo)?.ReturnType ?? typeof(void)) != typeof(void))
        {
            stack.Add(folded ?? results?.GetValueOrDefault(call.Offset) ?? new Result(site));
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
