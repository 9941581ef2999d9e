-- question: Does the inliner refuse more as the method that it is building grows?
-- about: One row per band of `tree_bytes_before`, the root's size plus all that was inlined before the decision. Bands
--   double in width. Unknown sizes are reported as in `inline-rate-by-size`. Large trees also hold other callees than
--   small ones do; `max_callee_bytes` narrows the comparison to callees of like size.
-- param: max_callee_bytes count = 0 -- Count only callees known to be at most this large; 0 counts all.
-- shows: size_from+size_to+inline_rate+n, unknown_inlined_share+unknown_refused_share, inlined+refused
-- notes: coverage sizes
-- optional: configuration
-- empty: Ingest a .NET capture, a compilation log, or a JFR recording made with datasets/jit.jfc together with --classpath.
WITH sized AS (
    SELECT runtime, configuration, compiler, tier, tier_name, regime, tree_bytes_before AS bytes,
           count(*) FILTER (WHERE outcome = 'inlined') AS inlined, count(*) AS n
    FROM studied_inlines
    WHERE is_rated AND (:max_callee_bytes = 0 OR callee_bytes <= :max_callee_bytes)
    GROUP BY ALL
), bands AS (
    SELECT low, lead(low) OVER (ORDER BY low) - 1 AS high
    FROM (VALUES (0), (16), (32), (64), (128), (256), (512), (1024), (2048), (4096), (8192)) t(low)
), placed AS (
    SELECT s.*, low AS size_from, high AS size_to
    FROM sized s
    LEFT JOIN bands ON bytes >= low AND bytes <= coalesce(high, 2147483647)
), /* include parts/band-rates */
