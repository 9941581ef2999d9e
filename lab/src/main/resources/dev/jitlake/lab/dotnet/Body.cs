// A method's IL, decoded, with its tokens resolved for the method's type arguments.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;

namespace Jitlake;

// Name is the opcode's up to its first dot, and Number its constant, or the index of its argument or local.
sealed record Instruction(int Offset, int End, OpCode Code, string Name, long Number, int[] Targets, Lazy<MemberInfo> Token)
{
    // Resolving loads types, so it waits until the instruction is reached.
    public MemberInfo Member => Token?.Value;

    public int Pops { get; } = Count(Code.StackBehaviourPop);
    public int Pushes { get; } = Count(Code.StackBehaviourPush);

    public bool FallsThrough => Code.FlowControl is not (FlowControl.Branch or FlowControl.Return or FlowControl.Throw);

    // Such a behaviour is named like Popref_popi_popi.
    static int Count(StackBehaviour behaviour) =>
        behaviour is StackBehaviour.Pop0 or StackBehaviour.Push0 ? 0 : behaviour.ToString().AsSpan().Count('_') + 1;
}

sealed class Body
{
    static readonly Dictionary<short, OpCode> Codes = new();
    static readonly Dictionary<MethodBase, Body> Decoded = new();

    public readonly MethodBase Method;
    public readonly Dictionary<int, Instruction> At = new();
    public readonly HashSet<int> BlockStarts = new();
    public readonly List<Type> Parameters = new();
    public readonly List<Type> Locals = new();
    public readonly List<ExceptionHandlingClause> Clauses = new();

    // The arguments that it assigns, or whose address it takes.
    public readonly HashSet<long> ChangedArguments = new();

    public readonly Type ReturnType;
    public readonly int StructArgumentMoves;
    public readonly bool Returns;
    public readonly bool IsIntrinsic;

    // For each local; taking its address counts as many.
    readonly Dictionary<long, int> assignments = new();

    readonly List<(int Start, int End)> loops = new();

    static Body()
    {
        foreach (FieldInfo field in typeof(OpCodes).GetFields(BindingFlags.Public | BindingFlags.Static))
        {
            var code = (OpCode)field.GetValue(null);
            Codes[code.Value] = code;
        }
    }

    public static Body Of(MethodBase method) =>
        Decoded.TryGetValue(method, out Body body) ? body : Decoded[method] = new Body(method);

    Body(MethodBase method)
    {
        Method = method;
        if (!method.IsStatic)
        {
            Parameters.Add(method.DeclaringType.IsValueType ? typeof(nint) : method.DeclaringType);
        }
        Parameters.AddRange(Array.ConvertAll(method.GetParameters(), parameter => parameter.ParameterType));
        foreach (Type parameter in Parameters)
        {
            StructArgumentMoves += Layout.Of(parameter).Moves;
        }
        ReturnType = (method as MethodInfo)?.ReturnType ?? typeof(void);
        IsIntrinsic = Folding.IsIntrinsic(method);
        MethodBody body = UnlessMissing(method.GetMethodBody);
        Returns = body == null;
        if (body == null)
        {
            return;
        }
        foreach (LocalVariableInfo local in body.LocalVariables)
        {
            Locals.Add(local.LocalType);
        }
        foreach (ExceptionHandlingClause clause in body.ExceptionHandlingClauses)
        {
            Clauses.Add(clause);
            BlockStarts.Add(clause.TryOffset);
        }
        byte[] il = body.GetILAsByteArray();
        for (int offset = 0; offset < il.Length; offset = At[offset].End)
        {
            Instruction instruction = At[offset] = Decode(il, offset);
            Returns |= instruction.Name == "ret";
            if (instruction.Name is "starg" or "ldarga")
            {
                ChangedArguments.Add(instruction.Number);
            }
            else if (instruction.Name is "stloc" or "ldloca")
            {
                assignments[instruction.Number] = assignments.GetValueOrDefault(instruction.Number) + (instruction.Name == "stloc" ? 1 : 2);
            }
            foreach (int target in instruction.Targets)
            {
                BlockStarts.Add(target);
                BlockStarts.Add(instruction.End);
                if (target <= offset)
                {
                    loops.Add((target, offset));
                }
            }
        }
    }

    public bool IsAssignedOnce(int local) => assignments[local] == 1;

    public int LoopsAround(int offset) => loops.FindAll(loop => loop.Start <= offset && offset <= loop.End).Count;

    public int TriesAround(int offset) =>
        Clauses.FindAll(clause => clause.TryOffset <= offset && offset < clause.TryOffset + clause.TryLength).Count;

    Instruction Decode(byte[] il, int offset)
    {
        OpCode code = Codes[il[offset] == 0xFE ? (short)(0xFE00 | il[offset + 1]) : il[offset]];
        int at = offset + code.Size;
        (int length, long number) = code.OperandType switch
        {
            OperandType.InlineNone => (0, code.Name.EndsWith(".m1", StringComparison.Ordinal) ? -1 : code.Name[^1] - '0'),
            OperandType.ShortInlineVar => (1, il[at]),
            OperandType.ShortInlineI or OperandType.ShortInlineBrTarget => (1, (sbyte)il[at]),
            OperandType.InlineVar => (2, BitConverter.ToUInt16(il, at)),
            OperandType.InlineI8 or OperandType.InlineR => (8, BitConverter.ToInt64(il, at)),
            OperandType.InlineSwitch => (4 + 4 * BitConverter.ToInt32(il, at), BitConverter.ToInt32(il, at)),
            _ => (4, (long)BitConverter.ToInt32(il, at)),
        };
        int end = at + length;
        bool isJump = code.OperandType is OperandType.InlineBrTarget or OperandType.ShortInlineBrTarget;
        int[] targets = new int[isJump ? 1 : code.OperandType == OperandType.InlineSwitch ? number : 0];
        for (int i = 0; i < targets.Length; i++)
        {
            targets[i] = end + (isJump ? (int)number : BitConverter.ToInt32(il, at + 4 + 4 * i));
        }
        bool hasMember = code.OperandType
            is OperandType.InlineField or OperandType.InlineMethod or OperandType.InlineType or OperandType.InlineTok;
        return new Instruction(offset, end, code, code.Name.Split('.')[0], number, targets,
            hasMember ? new Lazy<MemberInfo>(() => Resolve((int)number)) : null);
    }

    MemberInfo Resolve(int token) => UnlessMissing(() =>
    {
        MemberInfo member = Method.Module.ResolveMember(token, Method.DeclaringType?.GetGenericArguments(),
            Method.IsGenericMethod ? Method.GetGenericArguments() : null);
        // Reflection loads the types of a signature only when it is asked for them.
        GC.KeepAlive((member as MethodBase)?.GetParameters() ?? (object)(member as FieldInfo)?.FieldType);
        return member;
    });

    // The JIT can compile a method that names what a missing dependency defines, as long as it need not load that.
    public static T UnlessMissing<T>(Func<T> load) where T : class
    {
        try
        {
            return load();
        }
        catch (SystemException)
        {
            return null;
        }
    }
}
