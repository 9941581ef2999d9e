// Measures a root right after the driver has compiled it, so that it meets the same initialized classes as in the
// process without a profiler. All its compiles follow one another in this process: between two processes, the loaded
// types, the initialized classes and the JIT's remembered refusals would differ along with the one inline.
//
// JITLAKE_REQUEST names a file with a line for each root's token, and one for the order of each round of timings.
// JITLAKE_RESULTS gets a line of JSON for each root, as RootResult.java reads it.
//
// These sources use no interpolated string. It would initialize ArrayPool<char>, and so shrink the roots that use that.
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;

namespace Jitlake;

static partial class Driver
{
    static Steps steps;

    static partial void Compiled(string token, MethodBase method)
    {
        if (Environment.GetEnvironmentVariable("JITLAKE_REQUEST") is string request)
        {
            steps ??= new Steps(File.ReadAllLines(request), Environment.GetEnvironmentVariable("JITLAKE_RESULTS"));
            steps.MeasureIfAsked(token, method);
        }
    }
}

sealed class Steps
{
    const int NoProfiler = 86;

    readonly HashSet<string> roots;
    readonly int[][] rounds;
    readonly StreamWriter results;

    public Steps(string[] request, string resultsFile)
    {
        if (!Profiler.IsAttached)
        {
            Environment.Exit(NoProfiler);
        }
        roots = new HashSet<string>(Array.FindAll(request, line => !line.Contains(' ')));
        rounds = Array.ConvertAll(request[roots.Count..], line => Array.ConvertAll(line.Split(' '), int.Parse));
        results = new StreamWriter(resultsFile);
    }

    public void MeasureIfAsked(string token, MethodBase root)
    {
        if (roots.Remove(token))
        {
            Json.Write(results, Measure(token, root));
            results.Write('\n');
            results.Flush();
            if (roots.Count == 0)
            {
                Environment.Exit(0);
            }
        }
    }

    Dictionary<string, object> Measure(string token, MethodBase root)
    {
        // These compiles also warm up what the timed ones use.
        Profiler.Log(true);
        List<Entry> vetoed = Profiler.Recompile(root, new nint[0]).Log;
        var tree = new InlineTree(root, Profiler.Recompile(root, null).Log, vetoed, rounds[0].Length - 1);
        var logged = new List<Compile>();
        while (logged.Count <= tree.Inlines.Count)
        {
            logged.Add(Profiler.Recompile(root, tree.Allowing(logged.Count)));
            if (tree.RefuseSurplus(logged[^1], logged.Count - 1))
            {
                logged.Clear();
            }
        }
        Profiler.Log(false);

        List<List<Compile>> timed = logged.ConvertAll(_ => new List<Compile>());
        foreach (int[] round in rounds)
        {
            foreach (int count in Array.FindAll(round, count => count < timed.Count))
            {
                timed[count].Add(Profiler.Recompile(root, tree.Allowing(count)));
            }
        }
        Compile whole = tree.Count < logged.Count ? logged[^1] : Profiler.Recompile(root, tree.Allowing(tree.Count));

        var prefixes = new List<object>();
        for (int count = 0; count < logged.Count; count++)
        {
            prefixes.Add(new Dictionary<string, object>
            {
                ["inlines"] = logged[count].Inlines().ConvertAll(inline => inline.Callee),
                ["codeBytes"] = logged[count].CodeBytes,
                ["timedCodeBytes"] = timed[count].ConvertAll(compile => compile.CodeBytes),
                ["cpuNs"] = timed[count].ConvertAll(compile => compile.CpuNs),
            });
        }
        return new() { ["token"] = token, ["wholeCodeBytes"] = whole.CodeBytes, ["prefixes"] = prefixes, ["features"] = tree.Inlines };
    }
}
