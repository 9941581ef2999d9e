-- question: How much code and JIT time did each single inline add?
-- about: For RyuJIT's inline data: version K minus version K-1 of the same root within one `series`, a sweep of
--   `JitInlineLimit` over one target. A research file, named by `run_id`, brings its own differences. By default each
--   inline is a row. `by` groups them instead, by force-inline state and by bands of one size that double in width; then
--   the two deltas are sums over the `n` inlines. `dropped_roots` counts the series' roots that were left out because
--   their token repeats. A time is the difference of two noisy ones: sweep with `--repeat`, and trust the medians.
-- param: by inline|il_bytes|root_il_bytes|code_bytes_before|is_force_inline = inline -- What to group the inlines by.
-- notes: repeated-roots
-- empty: Ingest the output of JitInlineDumpData=1 for JitInlineLimit=0, 1, 2, ... with one target label or in one folder
--   (see docs/capture.md). Other traces do not measure single inlines.
WITH bands AS (
    SELECT low, lead(low) OVER (ORDER BY low) - 1 AS high
    FROM (VALUES (0), (9), (17), (33), (65), (129), (257), (513), (1025), (2049), (4097)) t(low)
), placed AS (
    SELECT i.*, low AS size_from, high AS size_to
    FROM (SELECT *, CASE :by WHEN 'il_bytes' THEN il_bytes WHEN 'root_il_bytes' THEN root_il_bytes
                             WHEN 'code_bytes_before' THEN code_bytes_before END AS bytes
          FROM measured_inlines) i
    LEFT JOIN bands ON bytes >= low AND bytes <= coalesce(high, 2147483647)
), costs AS (
    SELECT run_id, series, policy, benchmark, sub_benchmark, root_token, version, il_bytes, root_il_bytes, code_bytes_before,
           is_force_inline, size_from, size_to, 1 AS n, size_delta_bytes, time_delta_ns,
           cast(NULL AS DOUBLE) AS median_size_delta_bytes, cast(NULL AS DOUBLE) AS median_time_delta_ns
    FROM placed
    WHERE :by = 'inline'
    UNION ALL
    SELECT run_id, series, policy, NULL, NULL, NULL, NULL, NULL, NULL, NULL, is_force_inline, size_from, size_to, count(*),
           cast(sum(size_delta_bytes) AS BIGINT),
           CASE WHEN count(time_delta_ns) = count(*) THEN cast(sum(time_delta_ns) AS BIGINT) END,
           median(size_delta_bytes), median(time_delta_ns)
    FROM placed
    WHERE :by <> 'inline'
    GROUP BY run_id, series, policy, is_force_inline, size_from, size_to
), dropped AS (
    SELECT series, policy, count(*) FILTER (WHERE is_repeated) AS dropped_roots FROM trial_roots GROUP BY series, policy
)
SELECT c.series, c.policy, benchmark, sub_benchmark, root_token, version, il_bytes, root_il_bytes, code_bytes_before,
       is_force_inline, size_from, size_to, n, size_delta_bytes, time_delta_ns, median_size_delta_bytes,
       median_time_delta_ns, dropped_roots, run_id
FROM costs c
LEFT JOIN dropped d ON c.run_id IS NULL AND d.series IS NOT DISTINCT FROM c.series AND d.policy IS NOT DISTINCT FROM c.policy
ORDER BY run_id NULLS FIRST, c.series NULLS LAST, c.policy NULLS LAST, benchmark NULLS LAST, sub_benchmark NULLS LAST,
         root_token NULLS LAST, version NULLS LAST, is_force_inline NULLS LAST, size_from NULLS LAST,
         size_delta_bytes, time_delta_ns NULLS LAST, il_bytes NULLS LAST, code_bytes_before NULLS LAST
