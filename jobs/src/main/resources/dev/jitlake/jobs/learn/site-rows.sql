-- notes: coverage sizes step-gaps
-- empty: Ingest a trace with inlining decisions. For measured inlines, use capture --marginal and --param rows=trials.
WITH measured AS (
    SELECT t.run_id, t.compile_id, t.inline_ordinal, min(m.size_delta_bytes) AS size_delta_bytes,
           min(m.time_delta_ns) AS time_delta_ns, NULL AS time_delta_stderr_ns, NULL AS features
    FROM series_trials t
    JOIN measured_inlines m ON m.source = 'sweep' AND m.series IS NOT DISTINCT FROM t.series
        AND m.policy IS NOT DISTINCT FROM t.policy AND m.root_token = t.root_token AND m.version = t.version
    WHERE t.inline_ordinal IS NOT NULL
    GROUP BY t.run_id, t.compile_id, t.inline_ordinal
    UNION ALL
    SELECT run_id, compile_id, ordinal, size_delta_bytes, time_delta_ns, time_delta_stderr_ns, features FROM inline_steps
)
SELECT s.run_id, s.compile_id, s.ordinal, s.site_id, s.runtime, s.configuration, s.compiler, s.tier, s.tier_name, s.regime, root, callee, fold,
       callee_bytes, depth, call_offset, root_bytes, tree_bytes_before, coalesce(site_count, call_count) AS call_count,
       caller_count, calls_per_100, s.is_osr,
       is_recursive, is_constructor, is_force_inline,
       /* include features */
       outcome, reason, reason_class, is_rated,
       m.size_delta_bytes, m.time_delta_ns, m.time_delta_stderr_ns,
       root_code_bytes, root_jit_time_ns,
       s.time_source, s.instrumentation
FROM studied_sites s
LEFT JOIN measured m ON m.run_id = s.run_id AND m.compile_id = s.compile_id AND m.inline_ordinal = s.ordinal
