-- question: How does the chance of being inlined fall with the callee's size?
-- about: One row per band of `callee_bytes`, both ends included. The standard bands end at the default limits: 6, 35
--   and 325 bytes, and on .NET 16, 100 and 128. The band 0 holds native methods and others without a body. The row without a band counts the unknown sizes, and the last two
--   columns give their share of each outcome: when those differ much, the rates of the bands are biased.
-- param: step count = 0 -- Width of equal bands in bytes; 0 gives the standard bands.
-- shows: size_from+size_to+inline_rate+n, unknown_inlined_share+unknown_refused_share, inlined+refused
-- notes: coverage sizes
-- optional: configuration
-- empty: Ingest a .NET capture, a compilation log, or a JFR recording made with datasets/jit.jfc together with --classpath.
WITH sized AS (
    SELECT runtime, configuration, compiler, tier, tier_name, regime, callee_bytes AS bytes,
           count(*) FILTER (WHERE outcome = 'inlined') AS inlined, count(*) AS n
    FROM studied_inlines
    WHERE is_rated
    GROUP BY ALL
), bands AS (
    SELECT false AS of_il, low, lead(low) OVER (ORDER BY low) - 1 AS high
    FROM (VALUES (0), (1), (7), (11), (16), (21), (26), (31), (36), (51), (71), (101), (151), (226), (326), (651)) t(low)
    UNION ALL
    SELECT true, low, lead(low) OVER (ORDER BY low) - 1
    FROM (VALUES (0), (1), (9), (17), (25), (33), (49), (65), (81), (101), (129), (193), (257), (513)) t(low)
), placed AS (
    SELECT s.*,
           coalesce(cast(ceil(bytes / nullif(:step, 0)) AS BIGINT) * :step, high) AS size_to,
           CASE WHEN :step = 0 OR low = 0 THEN low
                ELSE (cast(ceil(bytes / nullif(:step, 0)) AS BIGINT) - 1) * :step + 1 END AS size_from
    FROM sized s
    LEFT JOIN bands ON of_il = (runtime IS NOT DISTINCT FROM 'coreclr') AND bytes >= low AND bytes <= coalesce(high, 2147483647)
), /* include parts/band-rates */
