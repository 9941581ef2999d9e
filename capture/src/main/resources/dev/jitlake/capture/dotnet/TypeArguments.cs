// Chooses the type arguments over which the driver compiles a generic method. The choice depends only on the
// assemblies, so every run makes the same. It uses the core library alone: another library may be the target.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace Jitlake;

sealed class TypeArguments
{
    // How many candidates one search may try, and how deep it may nest generic types.
    const int MaxTries = 5000;
    const int MaxNesting = 2;

    // All reference types share one body of code, so those come first.
    static readonly Type[] Usual =
        { typeof(object), typeof(string), typeof(int), typeof(double), typeof(char), typeof(DayOfWeek) };

    readonly Assembly target;
    readonly Dictionary<Type, Type> closedTypes = new();
    readonly Dictionary<Assembly, Dictionary<Type, List<Type>>> subtypes = new();
    int tries;

    public TypeArguments(Assembly target) => this.target = target;

    // Null if no types were found that meet the constraints.
    public MethodBase Instantiate(MethodBase method)
    {
        Type open = method.DeclaringType;
        var chosen = new Dictionary<Type, Type>();
        if (open != null && open.IsGenericTypeDefinition)
        {
            if (!closedTypes.TryGetValue(open, out Type closed))
            {
                tries = 0;
                closedTypes[open] = closed = Close(open, new Dictionary<Type, Type>(), 0);
            }
            if (closed == null)
            {
                return null;
            }
            Bind(open.GetGenericArguments(), closed.GetGenericArguments(), chosen);
            method = MethodBase.GetMethodFromHandle(method.MethodHandle, closed.TypeHandle);
        }
        if (method is not MethodInfo { IsGenericMethodDefinition: true } generic)
        {
            return method;
        }
        tries = 0;
        return Search(generic.GetGenericArguments(), chosen, 0, generic.MakeGenericMethod);
    }

    static void Bind(Type[] parameters, Type[] arguments, Dictionary<Type, Type> chosen)
    {
        for (int i = 0; i < parameters.Length; i++)
        {
            if (parameters[i].IsGenericParameter && arguments[i] != null)
            {
                chosen[parameters[i]] = arguments[i];
            }
        }
    }

    Type Close(Type open, Dictionary<Type, Type> chosen, int nesting) =>
        Search(open.GetGenericArguments(), chosen, nesting, open.MakeGenericType);

    // Backtracks over the parameters that are still free. The runtime has the last word, in make.
    T Search<T>(Type[] parameters, Dictionary<Type, Type> chosen, int nesting, Func<Type[], T> make) where T : class
    {
        foreach (Type parameter in parameters)
        {
            if (chosen.ContainsKey(parameter) && !MayFit(parameter, chosen))
            {
                return null;
            }
        }
        Type next = Next(parameters, chosen);
        if (next == null)
        {
            return Attempt(make, Array.ConvertAll(parameters, parameter => chosen[parameter]));
        }
        foreach (Type candidate in Candidates(next, chosen, nesting))
        {
            if (++tries > MaxTries)
            {
                break;
            }
            T found = Search(parameters, new Dictionary<Type, Type>(chosen) { [next] = candidate }, nesting, make);
            if (found != null)
            {
                return found;
            }
        }
        return null;
    }

    static T Attempt<T>(Func<Type[], T> make, Type[] arguments) where T : class
    {
        try
        {
            return make(arguments);
        }
        catch (Exception e) when (e is ArgumentException or TypeLoadException or BadImageFormatException)
        {
            return null;
        }
    }

    // A free parameter, if possible one whose constraints name no other free one.
    static Type Next(Type[] parameters, Dictionary<Type, Type> chosen)
    {
        Type[] free = Array.FindAll(parameters, parameter => !chosen.ContainsKey(parameter));
        foreach (Type parameter in free)
        {
            Type[] others = Array.FindAll(free, other => other != parameter);
            if (!Array.Exists(parameter.GetGenericParameterConstraints(), constraint => Names(constraint, others)))
            {
                return parameter;
            }
        }
        return free.Length == 0 ? null : free[0];
    }

    static bool Names(Type type, Type[] parameters) =>
        type.IsGenericParameter ? Array.IndexOf(parameters, type) >= 0
        : type.HasElementType ? Names(type.GetElementType(), parameters)
        : Array.Exists(type.GetGenericArguments(), argument => Names(argument, parameters));

    // Judges the constraints whose parameters have all been chosen.
    static bool MayFit(Type parameter, Dictionary<Type, Type> chosen)
    {
        Type argument = chosen[parameter];
        GenericParameterAttributes demands = parameter.GenericParameterAttributes;
        if (argument.IsValueType
            ? (demands & GenericParameterAttributes.ReferenceTypeConstraint) != 0
            : (demands & GenericParameterAttributes.NotNullableValueTypeConstraint) != 0
                || ((demands & GenericParameterAttributes.DefaultConstructorConstraint) != 0
                    && (argument.IsAbstract || argument.GetConstructor(Type.EmptyTypes) == null)))
        {
            return false;
        }
        foreach (Type constraint in parameter.GetGenericParameterConstraints())
        {
            if (!constraint.IsGenericParameter && !constraint.IsInterface && !constraint.IsGenericType
                ? !constraint.IsAssignableFrom(argument)
                : Substitute(constraint, chosen) is Type closed ? !closed.IsAssignableFrom(argument)
                : !constraint.IsGenericParameter && AsSeenBy(argument, constraint) == null)
            {
                return false;
            }
        }
        return true;
    }

    // Null if a parameter is free, or the result would break a constraint.
    static Type Substitute(Type type, Dictionary<Type, Type> chosen)
    {
        if (type.IsGenericParameter)
        {
            return chosen.TryGetValue(type, out Type argument) ? argument : null;
        }
        if (!type.ContainsGenericParameters)
        {
            return type;
        }
        if (type.IsArray)
        {
            Type element = Substitute(type.GetElementType(), chosen);
            return type.IsSZArray ? element?.MakeArrayType() : element?.MakeArrayType(type.GetArrayRank());
        }
        Type[] arguments = Array.ConvertAll(type.GetGenericArguments(), argument => Substitute(argument, chosen));
        return Array.IndexOf(arguments, null) >= 0 ? null : Attempt(Definition(type).MakeGenericType, arguments);
    }

    IEnumerable<Type> Candidates(Type parameter, Dictionary<Type, Type> chosen, int nesting)
    {
        Type[] constraints =
            Array.FindAll(parameter.GetGenericParameterConstraints(), constraint => constraint != typeof(ValueType));
        yield return Usual[0];
        foreach (Type constraint in constraints)
        {
            if (Substitute(constraint, chosen) is Type itself && !HasStaticMembersToImplement(itself))
            {
                yield return itself;
            }
        }
        for (int i = 1; i < Usual.Length; i++)
        {
            yield return Usual[i];
        }
        Type wanted = Array.Find(constraints, constraint => !constraint.IsGenericParameter);
        if (wanted == null)
        {
            yield break;
        }
        foreach (Type subtype in SubtypesOf(Definition(wanted)))
        {
            if (!subtype.IsGenericTypeDefinition)
            {
                yield return subtype;
            }
            else if (nesting < MaxNesting)
            {
                // For IOperator<int>, Add<T> : IOperator<T> takes int.
                var inferred = new Dictionary<Type, Type>();
                Bind(AsSeenBy(subtype, wanted).GetGenericArguments(),
                    Array.ConvertAll(wanted.GetGenericArguments(), argument => Substitute(argument, chosen)), inferred);
                if (Close(subtype, inferred, nesting + 1) is Type closed)
                {
                    yield return closed;
                }
            }
        }
    }

    // Such an interface does not meet itself as a constraint, though not every runtime checks that.
    static bool HasStaticMembersToImplement(Type type) =>
        type.IsInterface && Supertypes(type).Exists(super => Array.Exists(
            super.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic),
            method => method.IsAbstract));

    // The concrete ones of the target, then those beside the type itself, then the core library's; classes first.
    List<Type> SubtypesOf(Type definition)
    {
        var found = new List<Type>();
        var searched = new List<Assembly>();
        foreach (Assembly assembly in new[] { target, definition.Assembly, typeof(object).Assembly })
        {
            if (!searched.Contains(assembly) && Index(assembly).TryGetValue(definition, out List<Type> types))
            {
                found.AddRange(types);
            }
            searched.Add(assembly);
        }
        List<Type> ordered = found.FindAll(type => !type.IsValueType);
        ordered.AddRange(found.FindAll(type => type.IsValueType));
        return ordered;
    }

    Dictionary<Type, List<Type>> Index(Assembly assembly)
    {
        if (subtypes.TryGetValue(assembly, out var index))
        {
            return index;
        }
        subtypes[assembly] = index = new Dictionary<Type, List<Type>>();
        Type[] types;
        try
        {
            types = assembly.GetTypes();
        }
        catch (ReflectionTypeLoadException e)
        {
            types = e.Types;
        }
        foreach (Type type in Array.FindAll(types, type => type != null && !type.IsInterface))
        {
            foreach (Type super in Supertypes(type))
            {
                index.TryAdd(Definition(super), new List<Type>());
                index[Definition(super)].Add(type);
            }
        }
        return index;
    }

    // The form in which a type is, extends or implements another's definition; null if it does not.
    static Type AsSeenBy(Type type, Type other) => Supertypes(type).Find(super => Definition(super) == Definition(other));

    static List<Type> Supertypes(Type type)
    {
        var supertypes = new List<Type>(type.GetInterfaces());
        for (; type != null; type = type.BaseType)
        {
            supertypes.Add(type);
        }
        return supertypes;
    }

    static Type Definition(Type type) => type.IsGenericType ? type.GetGenericTypeDefinition() : type;
}
