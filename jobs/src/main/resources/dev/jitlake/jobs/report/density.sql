-- Compilations counted in cells of a log-log grid, so that a chart's size does not depend on their number.
-- param: cells count -- Cells to a decade.
WITH measured AS (
    SELECT runtime, compiler, tier, tier_name, regime, instrumentation, time_source, 'jit_time_ns' AS measure,
           bytecode_bytes + inlined_bytes AS x, jit_time_ns AS y
    FROM studied_compilations
    WHERE time_source <> 'log'
    UNION ALL
    SELECT runtime, compiler, tier, tier_name, regime, NULL, NULL,
           CASE WHEN code_bytes IS NULL THEN 'jfr_code_bytes' ELSE 'code_bytes' END,
           bytecode_bytes + inlined_bytes, coalesce(code_bytes, jfr_code_bytes)
    FROM studied_compilations
), placed AS (
    SELECT runtime, compiler, tier, tier_name, regime, instrumentation, time_source, measure,
           round(log10(greatest(x, 1)) * :cells) / :cells AS log_x, round(log10(greatest(y, 1)) * :cells) / :cells AS log_y
    FROM measured
    WHERE x > 0 AND y > 0
)
SELECT runtime, compiler, tier, tier_name, regime, instrumentation, time_source, measure, log_x, log_y, count(*) AS n
FROM placed
GROUP BY ALL
ORDER BY n, log_x, log_y
