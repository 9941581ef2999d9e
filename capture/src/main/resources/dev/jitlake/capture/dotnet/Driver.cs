// The bulk driver of "jitlake capture dotnet". It builds against any runtime from 6.0 on, with no package.
//
//   list OUT ASSEMBLY...                      the methods of each assembly, from its metadata alone
//   compile PLAN OUT ASSEMBLY FOLDER...       compiles the tokens in PLAN, and writes those that fail to OUT
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Jitlake;

static partial class Driver
{
    static void Main(string[] args)
    {
        if (args[0] == "list")
        {
            List(args[1], args[2..]);
        }
        else
        {
            Compile(args[1], args[2], args[3], args[4..]);
        }
        // A module initializer may have started a thread that never ends.
        Environment.Exit(0);
    }

    // Inlined into Main, this would load the metadata library into the traced process.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void List(string output, string[] assemblies)
    {
        for (int index = 0; index < assemblies.Length; index++)
        {
            using var lines = new StreamWriter(Path.Combine(output, index + ".tsv"));
            try
            {
                using var image = new PEReader(File.OpenRead(assemblies[index]));
                MetadataReader metadata = image.GetMetadataReader();
                Write(lines, metadata.GetGuid(metadata.GetModuleDefinition().Mvid).ToString());
                foreach (MethodDefinitionHandle handle in metadata.MethodDefinitions)
                {
                    MethodDefinition method = metadata.GetMethodDefinition(handle);
                    TypeDefinition type = metadata.GetTypeDefinition(method.GetDeclaringType());
                    Write(lines, MetadataTokens.GetToken(handle).ToString("X8"), SkipCause(method),
                        NameOf(metadata, type), metadata.GetString(method.Name));
                }
            }
            catch (Exception e) when (e is BadImageFormatException or InvalidOperationException)
            {
                lines.Flush();
                lines.BaseStream.SetLength(0);
            }
        }
    }

    static string SkipCause(MethodDefinition method) =>
        (method.Attributes & MethodAttributes.Abstract) != 0 ? "abstract"
        : method.RelativeVirtualAddress == 0 ? "native"
        : "";

    static string NameOf(MetadataReader metadata, TypeDefinition type)
    {
        string outer = type.IsNested
            ? NameOf(metadata, metadata.GetTypeDefinition(type.GetDeclaringType())) + "+"
            : type.Namespace.IsNil ? "" : metadata.GetString(type.Namespace) + ".";
        return outer + metadata.GetString(type.Name);
    }

    static void Compile(string plan, string output, string path, string[] folders)
    {
        string[] tokens = File.ReadAllLines(plan);
        Module module = Load(path, folders).ManifestModule;
        var failures = new StringWriter();
        var typeArguments = new TypeArguments(module.Assembly);
        foreach (string token in tokens)
        {
            MethodBase method;
            try
            {
                method = module.ResolveMethod(Convert.ToInt32(token, 16));
                method = IsGeneric(method) ? typeArguments.Instantiate(method) : method;
                if (method == null)
                {
                    Write(failures, token, "open generic", "no type arguments were found that meet the constraints");
                    continue;
                }
                Force(method);
            }
            catch (Exception e)
            {
                bool isMissing = e is IOException or TypeLoadException or MissingMemberException;
                Write(failures, token, isMissing ? "dependency failed to load" : "compile failed",
                    e.GetType().Name + ": " + e.Message);
                continue;
            }
            Compiled(token, method);
        }
        // Written last: the file also says that the driver got through its plan.
        File.WriteAllText(output, failures.ToString());
    }

    // For an experiment's sources to implement. Without them, the compiler drops the call.
    static partial void Compiled(string token, MethodBase method);

    static bool IsGeneric(MethodBase method) => method.IsGenericMethod || method.DeclaringType is { IsGenericType: true };

    public static void Force(MethodBase method)
    {
        if (IsGeneric(method))
        {
            PrepareInstantiation(method);
        }
        else
        {
            Prepare(method.MethodHandle, null);
        }
    }

    // Ingest knows this name: by it, a stack tells the driver's instantiation from those that running code needed.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void PrepareInstantiation(MethodBase method)
    {
        var arguments = new List<Type>(method.DeclaringType?.GetGenericArguments() ?? Type.EmptyTypes);
        arguments.AddRange(method.IsGenericMethod ? method.GetGenericArguments() : Type.EmptyTypes);
        Prepare(method.MethodHandle, Array.ConvertAll(arguments.ToArray(), argument => argument.TypeHandle));
        // A tail call would take this frame off the stack.
        GC.KeepAlive(method);
    }

    // Ingest knows this name too: what the core library compiles outside it, the runtime or this driver needed.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Prepare(RuntimeMethodHandle method, RuntimeTypeHandle[] typeArguments)
    {
        // Without an entry point, 9.0 and later silently pass over some virtual methods.
        method.GetFunctionPointer();
        RuntimeHelpers.PrepareMethod(method, typeArguments);
        // A tail call would take this frame off the stack.
        GC.KeepAlive(typeArguments);
    }

    static Assembly Load(string path, string[] folders)
    {
        if (Path.GetDirectoryName(path) == Path.GetDirectoryName(typeof(object).Assembly.Location))
        {
            return Assembly.Load(Path.GetFileNameWithoutExtension(path));
        }
        // In the default context, one's own build of a framework library would give way to the installed one.
        var context = new AssemblyLoadContext("target");
        context.Resolving += (_, name) =>
        {
            foreach (string folder in folders)
            {
                string file = Path.Combine(folder, name.Name + ".dll");
                if (File.Exists(file))
                {
                    return context.LoadFromAssemblyPath(file);
                }
            }
            return null;
        };
        return context.LoadFromAssemblyPath(path);
    }

    static void Write(TextWriter lines, params string[] fields)
    {
        for (int index = 0; index < fields.Length; index++)
        {
            lines.Write(fields[index].Replace('\t', ' ').Replace('\r', ' ').Replace('\n', ' '));
            lines.Write(index == fields.Length - 1 ? '\n' : '\t');
        }
    }
}
