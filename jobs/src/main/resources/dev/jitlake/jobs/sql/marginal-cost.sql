-- question: How much code and JIT time did each single inline add?
-- about: The rows of `measured_inlines`: a root compiled with K inlines, minus the same with K-1. By default each inline is
--   a row, a capture's with the largest growth first, and a note sums up each group. `by` groups them instead: all of them,
--   those of one callee, or by force-inline state and by bands of one size that double in width. Then the two deltas are
--   sums over the `n` inlines, of which `n_shrink` made the code smaller. One inline's time is the difference of two noisy
--   ones, so heed `time_delta_stderr_ns`, and trust a group's. A `series` is a sweep of RyuJIT's `JitInlineLimit` over one
--   target, and `dropped_roots` counts its roots that were left out because their token repeats. A research file is named
--   by `run_id`. `il_bytes` is the callee's bytecode or IL length, and `root_il_bytes` the root's.
-- param: by inline|all|callee|is_force_inline|il_bytes|root_il_bytes|tree_bytes_before|code_bytes_before = inline -- What
--   to group the inlines by.
-- shows: callee+size_from+size_to+is_force_inline+size_delta_bytes+n, time_delta_ns+time_delta_stderr_ns, root, n_shrink, median_size_delta_bytes
-- groups: series policy benchmark sub_benchmark
-- notes: marginal-totals step-gaps repeated-roots
-- optional: configuration callee root time_delta_stderr_ns is_natural_size target compile_id
-- empty: Measure single inlines with jitlake capture hotspot --marginal or jitlake capture dotnet --marginal, and ingest
--   its folder (see docs/lab.md). A JitInlineLimit sweep of a checked RyuJIT serves too.
WITH bands AS (
    SELECT low, lead(low) OVER (ORDER BY low) - 1 AS high
    FROM (VALUES (0), (9), (17), (33), (65), (129), (257), (513), (1025), (2049), (4097)) t(low)
), placed AS (
    SELECT i.*, low AS size_from, high AS size_to
    FROM (SELECT *, CASE :by WHEN 'il_bytes' THEN il_bytes WHEN 'root_il_bytes' THEN root_il_bytes
                             WHEN 'tree_bytes_before' THEN tree_bytes_before
                             WHEN 'code_bytes_before' THEN code_bytes_before END AS bytes,
                 CASE WHEN :by = 'callee' THEN callee END AS callee_key,
                 CASE WHEN :by NOT IN ('all', 'callee') THEN is_force_inline END AS force_key,
                 CASE WHEN source = 'research' THEN run_id END AS file_key
          FROM measured_inlines) i
    LEFT JOIN bands ON bytes >= low AND bytes <= coalesce(high, 2147483647)
), costs AS (
    SELECT source, runtime, configuration, compiler, tier, tier_name, regime, run_id, series, policy,
           callee, root, target, compile_id, benchmark, sub_benchmark, root_token, version, il_bytes, root_il_bytes,
           code_bytes_before, is_natural_size, time_delta_stderr_ns, is_force_inline, size_from, size_to,
           1 AS n, CASE WHEN size_delta_bytes < 0 THEN 1 ELSE 0 END AS n_shrink, size_delta_bytes, time_delta_ns,
           cast(NULL AS DOUBLE) AS median_size_delta_bytes, cast(NULL AS DOUBLE) AS median_time_delta_ns
    FROM placed
    WHERE :by = 'inline'
    UNION ALL
    SELECT source, runtime, configuration, compiler, tier, tier_name, regime, file_key, series, policy,
           callee_key, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, force_key, size_from, size_to,
           count(*), count(*) FILTER (WHERE size_delta_bytes < 0), cast(sum(size_delta_bytes) AS BIGINT),
           CASE WHEN count(time_delta_ns) = count(*) THEN cast(sum(time_delta_ns) AS BIGINT) END,
           median(size_delta_bytes), median(time_delta_ns)
    FROM placed
    WHERE :by <> 'inline'
    GROUP BY source, runtime, configuration, compiler, tier, tier_name, regime, file_key, series, policy, callee_key, force_key,
             size_from, size_to
), dropped AS (
    SELECT series, policy, count(*) FILTER (WHERE is_repeated) AS dropped_roots FROM trial_roots GROUP BY series, policy
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, is_force_inline, size_from, size_to, n, size_delta_bytes,
       time_delta_ns, time_delta_stderr_ns, callee, root, n_shrink, median_size_delta_bytes, median_time_delta_ns, il_bytes,
       root_il_bytes, code_bytes_before, version, is_natural_size, target, run_id, compile_id, c.series, c.policy, benchmark,
       sub_benchmark, root_token, dropped_roots
FROM costs c
LEFT JOIN dropped d ON c.source = 'sweep' AND d.series IS NOT DISTINCT FROM c.series AND d.policy IS NOT DISTINCT FROM c.policy
ORDER BY source <> 'capture', runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST,
         tier_name NULLS LAST, regime NULLS LAST, CASE WHEN callee IS NOT NULL THEN size_delta_bytes END DESC NULLS LAST,
         run_id NULLS FIRST, compile_id NULLS LAST, c.series NULLS LAST, c.policy NULLS LAST, benchmark NULLS LAST,
         sub_benchmark NULLS LAST, root_token NULLS LAST, version NULLS LAST, callee NULLS LAST, is_force_inline NULLS LAST,
         size_from NULLS LAST, size_delta_bytes, time_delta_ns NULLS LAST, il_bytes NULLS LAST, code_bytes_before NULLS LAST
