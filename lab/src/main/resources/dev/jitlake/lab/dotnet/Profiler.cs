// The driver's side of profiler.c.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Jitlake;

abstract record Entry;

// The JIT asks whether it may inline a call that it has just read. It decides later, if at all.
sealed record Query(int Index, nint Caller, nint Callee) : Entry;

// An inlining event. Those made while the JIT reads an inlinee's IL are left out: they follow no query.
sealed record Decision(bool IsInlined, string Type, string Name) : Entry
{
    public string Callee => Type + "::" + Name;

    public bool IsAbout(MethodBase method) => Name == method.Name && Type.Contains(method.DeclaringType?.Name ?? "");
}

// CodeBytes is 0 if the compile failed. The log is empty unless it is on.
sealed record Compile(long CodeBytes, long CpuNs, List<Entry> Log)
{
    public List<Decision> Inlines() =>
        Log.FindAll(entry => entry is Decision { IsInlined: true }).ConvertAll(entry => (Decision)entry);
}

static class Profiler
{
    // Found beside the driver.
    const string Library = "jitlake-profiler";

    const int NoEvent = 0;
    const int Inlined = 185;
    const int Refused = 192;

    record struct Result(long CpuNs, long CodeBytes, long LogBytes, nint Log);

    [DllImport(Library)]
    static extern int jitlake_is_attached();

    [DllImport(Library)]
    static extern int jitlake_log(int isOn);

    [DllImport(Library)]
    static extern int jitlake_begin(nint function, nint callees, int count);

    [DllImport(Library)]
    static extern void jitlake_end(out Result result);

    public static bool IsAttached => jitlake_is_attached() != 0;

    public static void Log(bool isOn) => Marshal.ThrowExceptionForHR(jitlake_log(isOn ? 1 : 0));

    // The list has the callee to allow at each query, or 0. Null allows all.
    public static Compile Recompile(MethodBase root, nint[] allowed)
    {
        var pinned = GCHandle.Alloc(allowed, GCHandleType.Pinned);
        Result result;
        try
        {
            Marshal.ThrowExceptionForHR(
                jitlake_begin(root.MethodHandle.Value, pinned.AddrOfPinnedObject(), allowed?.Length ?? -1));
            Driver.Force(root);
        }
        finally
        {
            jitlake_end(out result);
            pinned.Free();
        }
        return new Compile(result.CodeBytes, result.CpuNs, Read(result.Log, result.Log + (nint)result.LogBytes));
    }

    static List<Entry> Read(nint at, nint end)
    {
        var log = new List<Entry>();
        for (int queries = 0; at < end; at += 2 * sizeof(int) + Marshal.ReadInt32(at, sizeof(int)))
        {
            int kind = Marshal.ReadInt32(at);
            nint payload = at + 2 * sizeof(int);
            if (kind == NoEvent)
            {
                log.Add(new Query(queries++, Marshal.ReadIntPtr(payload), Marshal.ReadIntPtr(payload, IntPtr.Size)));
            }
            else if (kind is Inlined or Refused && ReadMethod(ref payload) == ReadMethod(ref payload))
            {
                (string type, string name, _) = ReadMethod(ref payload);
                log.Add(new Decision(kind == Inlined, type, name));
            }
        }
        return log;
    }

    // An event names three methods: the root, the caller and the callee. For all late decisions, the caller is the root.
    static (string Type, string Name, string Signature) ReadMethod(ref nint at) =>
        (ReadText(ref at), ReadText(ref at), ReadText(ref at));

    static string ReadText(ref nint at)
    {
        string text = Marshal.PtrToStringUni(at);
        at += sizeof(char) * (text.Length + 1);
        return text;
    }
}
