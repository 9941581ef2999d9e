// What RyuJIT's importer computes at once. Each method gives null where the result is left to run time.
using System;
using System.Reflection;

namespace Jitlake;

static class Folding
{
    static readonly Assembly CoreLibrary = typeof(object).Assembly;
    static readonly Type Canonical = CoreLibrary.GetType("System.__Canon");
    static readonly Type IntrinsicAttribute = CoreLibrary.GetType("System.Runtime.CompilerServices.IntrinsicAttribute");

    // For a conditional branch, whether it is taken.
    public static Value Of(Instruction instruction, Value[] operands) => (instruction.Name, operands) switch
    {
        ("brtrue" or "brfalse", [{ IsZero: bool isZero }]) => Integer.Of(isZero == (instruction.Name == "brfalse")),
        ("conv" or "switch", [Integer same]) => same,
        ("neg", [Integer a]) => new Integer(-a.Number),
        ("not", [Integer a]) => new Integer(~a.Number),
        ("isinst", [Instance instance]) when instruction.Member is Type type && !IsShared(type) =>
            type.IsAssignableFrom(instance.Type) ? instance : new Integer(0),
        ("isinst" or "castclass", [Integer none]) => none,
        ("castclass", [Instance or TypeOf]) => operands[0],
        ("unbox", [Instance]) => Value.Unknown,
        ("sizeof", _) when instruction.Member is Type type => new Integer(Layout.BytesOf(type)),
        ("ldsfld", _) when instruction.Member?.DeclaringType == typeof(BitConverter) => Integer.Of(BitConverter.IsLittleEndian),
        ("ldsfld", _) when instruction.Member?.DeclaringType == typeof(IntPtr) => new Integer(0),
        ("ldsfld", _) when instruction.Member?.DeclaringType == typeof(string) => new Literal(0, 0),
        (_, [Integer a, Integer b]) => Of(instruction.Name, a.Number, b.Number, instruction.Code.Name.Contains(".un")),
        _ => null,
    };

    static Integer Of(string name, long a, long b, bool isUnsigned)
    {
        int order = isUnsigned ? ((ulong)a).CompareTo((ulong)b) : a.CompareTo(b);
        return name switch
        {
            "add" => new Integer(a + b),
            "sub" => new Integer(a - b),
            "mul" => new Integer(a * b),
            "div" when b > 0 => new Integer(a / b),
            "rem" when b > 0 => new Integer(a % b),
            "and" => new Integer(a & b),
            "or" => new Integer(a | b),
            "xor" => new Integer(a ^ b),
            "shl" => new Integer(a << (int)b),
            "shr" => new Integer(a >> (int)b),
            "beq" or "ceq" => Integer.Of(order == 0),
            "bne" => Integer.Of(order != 0),
            "bgt" or "cgt" => Integer.Of(order > 0),
            "bge" => Integer.Of(order >= 0),
            "blt" or "clt" => Integer.Of(order < 0),
            "ble" => Integer.Of(order <= 0),
            _ => null,
        };
    }

    public static Value OfIntrinsic(MethodBase method, Value[] arguments) => (method.Name, arguments) switch
    {
        ("get_IsSupported" or "get_IsHardwareAccelerated" or "get_Count", []) => Ask(method),
        ("GetTypeFromHandle", [TypeOf type]) => type,
        ("op_Equality" or "op_Inequality", [TypeOf a, TypeOf b]) when AreSame(a.Type, b.Type) is bool areSame =>
            Integer.Of(areSame == (method.Name == "op_Equality")),
        ("get_IsValueType", [TypeOf of]) => Integer.Of(of.Type.IsValueType),
        ("GetEnumUnderlyingType", [TypeOf { Type.IsEnum: true } of]) => new TypeOf(of.Type.GetEnumUnderlyingType()),
        ("GetType", [Instance instance]) => new TypeOf(instance.Type),
        ("get_Length", [Literal text]) => new Integer(text.Length),
        ("get_IsPrimitive", [TypeOf of]) => Integer.Of(of.Type.IsPrimitive),
        ("get_IsEnum", [TypeOf of]) => Integer.Of(of.Type.IsEnum),
        ("IsKnownConstant", [var value]) => Integer.Of(value.IsConstant),
        ("SizeOf", []) => new Integer(Layout.BytesOf(method.GetGenericArguments()[0])),
        ("IsReferenceOrContainsReferences", []) => Integer.Of(HasReferences(method.GetGenericArguments()[0])),
        _ => null,
    };

    static bool HasReferences(Type type) => Layout.IsReference(type) || Layout.Of(type).References > 0;

    static bool? AreSame(Type a, Type b) => !IsShared(a) && !IsShared(b) ? a == b : a.IsValueType != b.IsValueType ? false : null;

    // Vector<T>.Count throws for a type that is no number.
    static Integer Ask(MethodBase getter)
    {
        try
        {
            return IsShared(getter) ? null : new Integer(Convert.ToInt64(getter.Invoke(null, null)));
        }
        catch (TargetInvocationException)
        {
            return null;
        }
    }

    public static bool IsIntrinsic(MethodBase method) =>
        method.Module.Assembly == CoreLibrary
        && (method.IsDefined(IntrinsicAttribute, false)
            || method.DeclaringType?.Namespace?.StartsWith("System.Runtime.Intrinsics", StringComparison.Ordinal) == true);

    // Whether code that all reference types share must look it up at run time.
    public static bool IsShared(MemberInfo member) => member switch
    {
        null => false,
        Type type => type == Canonical || IsShared(type.GetElementType()) || Array.Exists(type.GetGenericArguments(), IsShared),
        MethodInfo { IsGenericMethod: true } method when Array.Exists(method.GetGenericArguments(), IsShared) => true,
        _ => IsShared(member.DeclaringType),
    };
}
