-- Inline and tail-call decisions in one shape. `callee_key` stands for the callee in every run.
WITH decisions AS (
    SELECT run_id, compile_id, false AS is_tail_call, ordinal, parent_ordinal, site_id, site_exact, callee_id, outcome,
           caller_id, call_offset, depth, callee_bytes,
           -- RyuJIT gives a callee's permanent refusal only at the site that it meets first, which is chance. The mark is
           -- known only where the assemblies were at hand.
           coalesce(nullif(cached_cause, 'marked NoInlining'), reason) AS reason
    FROM inlines
    -- The calls that OpenJ9 lists as left, the only ones without a class, are no decisions; a remote compilation lacks them.
    WHERE outcome <> 'called' OR reason_class IS NOT NULL
    UNION ALL
    SELECT run_id, compile_id, true, ordinal, NULL, site_id, true, callee_id,
           CASE WHEN succeeded THEN 'tail call' ELSE 'refused' END, caller_id, NULL, NULL, NULL, coalesce(reason, kind)
    FROM tail_calls
)
SELECT d.*, coalesce(a.alias_id, d.callee_id, 0) AS callee_key
FROM decisions d
LEFT JOIN compared_aliases a ON a.method_id = d.callee_id AND a.run_id = d.run_id
