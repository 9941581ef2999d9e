// What is known of a value on the IL stack, and of the types that it passes through.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace Jitlake;

record Value
{
    public static readonly Value Unknown = new();

    // With what the inlines so far have shown of it.
    public virtual Value Known => this;

    public bool IsConstant => this is Integer or Literal or TypeOf;

    // Null if it may be either.
    public bool? IsZero =>
        this is Integer integer ? integer.Number == 0 : this is TypeOf or Instance or Address or Literal { Length: > 0 } ? false : null;
}

// Also null, as 0.
sealed record Integer(long Number) : Value
{
    public static Integer Of(bool truth) => new(truth ? 1 : 0);
}

// A string, or with no length a floating-point number. The token or the bits tell it from others.
sealed record Literal(long Bits, int Length) : Value;

sealed record TypeOf(Type Type) : Value;

// A new or a boxed object.
sealed record Instance(Type Type) : Value;

// Of a variable, or of one of its fields.
sealed record Address(Variable Variable) : Value;

sealed record Result(Site Site) : Value
{
    public override Value Known => Site.Inlinee?.Result?.Known ?? this;
}

// A local, an argument or a new struct. It can live in registers only while no call gets its address.
sealed class Variable
{
    public Type Type;
    public int Uses;
}

// The fields of a struct, with those of nested structs, and their bytes without padding. All 0 for another type.
readonly record struct Layout(int Bytes, int Fields, int References)
{
    static readonly Dictionary<Type, Layout> Known = new();

    // How many vectors of 16 bytes it fills. A larger struct is copied or cleared by a loop or a call.
    public int Moves => Math.Min((Bytes + 15) / 16, 8);

    public static bool IsStruct(Type type) =>
        type is { IsValueType: true, IsPrimitive: false, IsEnum: false } && type != typeof(void);

    public static Layout Of(Type type)
    {
        if (!IsStruct(type))
        {
            return default;
        }
        if (!Known.TryGetValue(type, out Layout sum))
        {
            foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic))
            {
                // A struct has been loaded with the structs that it holds, so what is missing is a class.
                Type held = Body.UnlessMissing(() => field.FieldType) ?? typeof(object);
                Layout part = IsStruct(held) ? Of(held) : new Layout(BytesOf(held), 1, IsReference(held) || held.IsByRef ? 1 : 0);
                sum = new Layout(sum.Bytes + part.Bytes, sum.Fields + part.Fields, sum.References + part.References);
            }
            Known[type] = sum;
        }
        return sum;
    }

    public static bool IsReference(Type type) => type is { IsValueType: false, IsPointer: false, IsByRef: false };

    public static int BytesOf(Type type) => Type.GetTypeCode(type) switch
    {
        TypeCode.Boolean or TypeCode.SByte or TypeCode.Byte => 1,
        TypeCode.Char or TypeCode.Int16 or TypeCode.UInt16 => 2,
        TypeCode.Int32 or TypeCode.UInt32 or TypeCode.Single => 4,
        TypeCode.Int64 or TypeCode.UInt64 or TypeCode.Double => 8,
        _ => IsStruct(type) ? Of(type).Bytes : IntPtr.Size,
    };
}
