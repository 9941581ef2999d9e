-- question: How closely do JIT time and code size follow the root's size, the inlined size and the number of inlines?
-- about: One row per `measure` (`jit_time_ns`, `code_bytes`, and `jfr_code_bytes` where `code_bytes` is unknown) and
--   `predictor` (`bytecode_bytes`, `inlined_bytes`, their sum `total_bytes`, and `inline_count`), over the `n`
--   compilations, OSR included, that have both. `pearson_log`, `slope`, `intercept` and `r2` describe the least-squares
--   line of ln(measure) on ln(predictor); for `inlined_bytes` and `inline_count`, which are often 0, on ln(1 + predictor).
--   `r2` describes these rows and is no held-out score. `spearman` gives ties their middle rank. Only times are split by
--   `instrumentation` and `time_source`. Where there is no number, `note` says why.
-- shows: predictor+n, spearman, r2, note, slope, pearson_log, intercept
-- groups: measure
-- notes: sizes log-times remote-times
-- optional: configuration
-- empty: Ingest a .NET capture, a compilation log with a JFR recording of the same process, or a recording together with --classpath.
WITH measured AS (
    SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, 'jit_time_ns' AS measure,
           jit_time_ns AS y, bytecode_bytes, inlined_bytes, inline_count
    FROM studied_compilations
    WHERE jit_time_ns > 0 OR (jit_time_ns = 0 AND time_source = 'log')
    UNION ALL
    SELECT runtime, configuration, compiler, tier, tier_name, regime, NULL, NULL,
           CASE WHEN code_bytes IS NULL THEN 'jfr_code_bytes' ELSE 'code_bytes' END,
           coalesce(code_bytes, jfr_code_bytes), bytecode_bytes, inlined_bytes, inline_count
    FROM studied_compilations
    WHERE coalesce(code_bytes, jfr_code_bytes) > 0
), predictors AS (
    SELECT * FROM (VALUES (1, 'bytecode_bytes', 0), (2, 'inlined_bytes', 1), (3, 'total_bytes', 0), (4, 'inline_count', 1))
        t(place, predictor, shift)
), series AS (
    -- A number for each series, because ranking sorts by it far faster than by ten columns.
    SELECT *, row_number() OVER (ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST,
                                          measure DESC, instrumentation NULLS LAST, time_source NULLS LAST, place) AS id
    FROM (SELECT DISTINCT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, measure FROM measured) g
    CROSS JOIN predictors
), pairs AS (
    -- Equal pairs are counted once, with a weight: a large lake has far more than a window could sort.
    SELECT s.id, CASE WHEN m.time_source = 'log' THEN 1 ELSE m.y END AS y,
           s.shift + CASE s.place WHEN 1 THEN bytecode_bytes WHEN 2 THEN inlined_bytes
                                  WHEN 3 THEN bytecode_bytes + inlined_bytes ELSE inline_count END AS x, count(*) AS w
    FROM measured m
    JOIN series s ON s.measure = m.measure AND s.runtime IS NOT DISTINCT FROM m.runtime
        AND s.configuration IS NOT DISTINCT FROM m.configuration
        AND s.compiler IS NOT DISTINCT FROM m.compiler AND s.tier IS NOT DISTINCT FROM m.tier
        AND s.tier_name IS NOT DISTINCT FROM m.tier_name AND s.regime IS NOT DISTINCT FROM m.regime
        AND s.instrumentation IS NOT DISTINCT FROM m.instrumentation AND s.time_source IS NOT DISTINCT FROM m.time_source
    GROUP BY ALL
), marginals AS (
    SELECT id, is_x, CASE WHEN is_x THEN x ELSE y END AS v, CAST(sum(w) AS DOUBLE) AS ties
    FROM pairs
    CROSS JOIN (VALUES (true), (false)) t(is_x)
    WHERE x > 0
    GROUP BY ALL
), centred AS (
    -- Each value's logarithm and middle rank, less their means. Spark plans a step anew wherever it is named, so these
    -- are windows and not joins.
    SELECT id, is_x, v, mean, ln(v) - mean AS d, up_to - (ties + total) / 2 AS r
    FROM (SELECT *, sum(ties) OVER whole AS total, sum(ties * ln(v)) OVER whole / sum(ties) OVER whole AS mean,
                 sum(ties) OVER (PARTITION BY id, is_x ORDER BY v) AS up_to
          FROM marginals
          WINDOW whole AS (PARTITION BY id, is_x)) m
), moments AS (
    SELECT p.id, CAST(sum(w) AS BIGINT) AS n, max(a.mean) AS mean_x, max(b.mean) AS mean_y, min(x) < max(x) AND min(y) < max(y) AS varies,
           sum(w * a.d * b.d) / nullif(sum(w * a.d * a.d), 0) AS slope,
           sum(w * a.d * b.d) / nullif(sqrt(sum(w * a.d * a.d)) * sqrt(sum(w * b.d * b.d)), 0) AS pearson,
           sum(w * a.r * b.r) / nullif(sqrt(sum(w * a.r * a.r)) * sqrt(sum(w * b.r * b.r)), 0) AS spearman
    FROM pairs p
    -- With inner joins, DuckDB may first pair each x of a series with each y.
    LEFT JOIN (SELECT * FROM centred WHERE is_x) a ON a.id = p.id AND a.v = p.x
    LEFT JOIN (SELECT * FROM centred WHERE NOT is_x) b ON b.id = p.id AND b.v = p.y
    WHERE p.x > 0
    GROUP BY p.id
), judged AS (
    SELECT s.*, coalesce(n, 0) AS n, mean_x, mean_y, slope, pearson, spearman,
           CASE WHEN time_source = 'log' THEN 'Times in 1 ms steps give no correlation; record JFR.'
                WHEN n IS NULL THEN 'The predictor is unknown.'
                WHEN n < 3 THEN 'Too few compilations.'
                WHEN NOT varies THEN 'One of the two does not vary.' END AS note
    FROM series s
    LEFT JOIN moments m ON m.id = s.id
)
-- Rounded because parallel sums differ in their last bits from one run to the next.
SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, measure, predictor, n,
       CASE WHEN note IS NULL THEN round(pearson, 6) END AS pearson_log,
       CASE WHEN note IS NULL THEN round(spearman, 6) END AS spearman,
       CASE WHEN note IS NULL THEN round(slope, 6) END AS slope,
       CASE WHEN note IS NULL THEN round(mean_y - slope * mean_x, 6) END AS intercept,
       CASE WHEN note IS NULL THEN round(pearson * pearson, 6) END AS r2,
       note
FROM judged
ORDER BY id
