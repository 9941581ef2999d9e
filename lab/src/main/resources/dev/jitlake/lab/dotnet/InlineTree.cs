// Finds the query that led to each inline of a compile. Only a query can be refused, and the two orders differ: the JIT
// asks about a method's calls as its importer comes to them, and then decides on them in the order of the IL, depth
// first. A mistake here shows as a step with other inlines than the natural ones, which is not counted, unless it only
// swaps two neighbouring calls of one callee.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace Jitlake;

sealed class InlineTree
{
    // Site is null for a call that the JIT devirtualized after it had read it.
    sealed record Candidate(Query Query, MethodBase Callee, Site Site);

    // The features of the first inlines, in their order.
    public readonly List<Counts> Inlines = new();

    public int Count { get; private set; }

    readonly List<Query> queries;

    // For each query, the number of the inline that it led to, or 0.
    readonly int[] numbers;

    // The undecided candidates of the root and of each inlinee on the path to the latest, in the order of the IL.
    readonly List<List<Candidate>> path = new();

    readonly List<Candidate> refused = new();
    readonly Features features;
    readonly int limit;

    // The logs are of a compile with all queries allowed, and of one with none.
    public InlineTree(MethodBase forced, List<Entry> log, List<Entry> vetoed, int limit)
    {
        this.limit = limit;
        queries = Queries(log);
        numbers = new int[queries.Count];
        // Both begin with the reading of the root's IL, to which each veto has added a refusal.
        int ofRoot = Math.Min(log.Count, vetoed.Count - Queries(vetoed).Count);
        nint rootId = queries.Count == 0 ? 0 : queries[0].Caller;
        // Of a generic method, the JIT compiles the code that all reference types share.
        var import = new Import(queries.Count == 0 ? forced : MethodOf(rootId));
        features = new Features(import);
        Enter(import, Queries(log.GetRange(0, ofRoot)));

        var ofInlinee = new List<Query>();
        foreach (Entry entry in log.GetRange(ofRoot, log.Count - ofRoot))
        {
            if (entry is Query late && late.Caller == rootId)
            {
                path[^1].Insert(0, new Candidate(late, MethodOf(late.Callee), null));
            }
            else if (entry is Query query)
            {
                ofInlinee.Add(query);
            }
            else if (entry is Decision decision)
            {
                Candidate candidate = Take(decision);
                if (candidate != null && decision.IsInlined)
                {
                    Add(candidate, ofInlinee);
                }
                else if (candidate != null)
                {
                    refused.Add(candidate);
                }
                ofInlinee.Clear();
            }
        }
    }

    // Queries that led to no inline stay allowed: by trying them, the JIT learns such things as that a call never returns.
    public nint[] Allowing(int count) =>
        queries.ConvertAll(query => numbers[query.Index] <= count ? query.Callee : 0).ToArray();

    // A smaller tree has room for calls that the whole one had not. Those that a compile of the first inlines has
    // taken in beyond them are refused from now on, up to the limit. Returns whether there were any.
    public bool RefuseSurplus(Compile compile, int count)
    {
        List<Decision> made = compile.Inlines();
        made.RemoveRange(0, Math.Min(count, made.Count));
        List<Candidate> surplus = refused.FindAll(candidate => made.Exists(inline => inline.IsAbout(candidate.Callee)));
        surplus.ForEach(candidate => numbers[candidate.Query.Index] = limit + 1);
        return refused.RemoveAll(surplus.Contains) > 0;
    }

    static List<Query> Queries(List<Entry> log) => log.FindAll(entry => entry is Query).ConvertAll(entry => (Query)entry);

    Candidate Take(Decision decision)
    {
        for (int depth = path.Count - 1; depth >= 0; depth--)
        {
            if (path[depth].Find(open => decision.IsAbout(open.Callee)) is Candidate candidate)
            {
                path[depth].Remove(candidate);
                path.RemoveRange(depth + 1, path.Count - depth - 1);
                return candidate;
            }
        }
        return null;
    }

    void Add(Candidate candidate, List<Query> ofInlinee)
    {
        numbers[candidate.Query.Index] = ++Count;
        Site site = candidate.Site;
        // The site knows the exact type arguments, and the query only those of shared code.
        MethodBase callee = site?.Calls(candidate.Callee) == true ? site.Target : candidate.Callee;
        Import inlinee = site == null ? new Import(callee) : Import.Inline(site, callee);
        if (Count <= limit)
        {
            Inlines.Add(features.Next(site, inlinee));
        }
        Enter(inlinee, ofInlinee);
    }

    // Pairs a method's queries with its calls. Both are in the importer's order, and some calls have no query.
    void Enter(Import import, List<Query> asked)
    {
        var free = new List<Site>(import.Sites);
        var candidates = new List<Candidate>();
        int next = 0;
        foreach (Query query in asked)
        {
            MethodBase callee = MethodOf(query.Callee);
            int at = Find(free, next, site => site.Calls(callee));
            at = at >= 0 ? at : Find(free, next, site => site.MayCall(callee));
            candidates.Add(new Candidate(query, callee, at < 0 ? null : free[at]));
            if (at >= 0)
            {
                free.RemoveAt(next = at);
            }
        }
        candidates.Sort((a, b) => Order(a).CompareTo(Order(b)));
        path.Add(candidates);
    }

    static long Order(Candidate candidate) =>
        (long)(candidate.Site?.Call.Offset ?? int.MaxValue) << 32 | (uint)candidate.Query.Index;

    static int Find(List<Site> sites, int from, Predicate<Site> matches) =>
        sites.FindIndex(from, matches) is int at and >= 0 ? at : sites.FindIndex(matches);

    static MethodBase MethodOf(nint function) =>
        MethodBase.GetMethodFromHandle(RuntimeMethodHandle.FromIntPtr(function), default);
}
