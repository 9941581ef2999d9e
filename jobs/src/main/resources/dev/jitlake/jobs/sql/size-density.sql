-- question: How are the compilations spread over size and cost, and which method stands for each region?
-- about: Counts compilations in the cells of a grid on log axes, so the number of rows does not follow theirs. `log_x` is
--   the cell's centre in log10 of the root's plus the inlined bytes, and `log_y` in log10 of the `measure`, which is as in
--   `size-vs-time`. `method`, `total_bytes`, `cost`, `run_id` and `compile_id` are of the costliest of the cell's `n`
--   compilations. Times in 1 ms steps are left out.
-- param: cells count = 10 -- Cells to a decade.
-- shows: log_x+log_y+n, method, total_bytes, cost
-- groups: measure
-- notes: sizes remote-times
-- optional: configuration
-- empty: Ingest a .NET capture, a compilation log, or a JFR recording together with --classpath.
WITH measured AS (
    SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, 'jit_time_ns' AS measure,
           bytecode_bytes + inlined_bytes AS total_bytes, jit_time_ns AS cost, run_id, compile_id, method_id
    FROM studied_compilations
    WHERE time_source <> 'log'
    UNION ALL
    SELECT runtime, configuration, compiler, tier, tier_name, regime, NULL, NULL,
           CASE WHEN code_bytes IS NULL THEN 'jfr_code_bytes' ELSE 'code_bytes' END,
           bytecode_bytes + inlined_bytes, coalesce(code_bytes, jfr_code_bytes), run_id, compile_id, method_id
    FROM studied_compilations
), placed AS (
    SELECT *, round(log10(greatest(total_bytes, 1)) * :cells) / nullif(:cells, 0) AS log_x,
           round(log10(greatest(cost, 1)) * :cells) / nullif(:cells, 0) AS log_y
    FROM measured
    WHERE total_bytes > 0 AND cost > 0
), ranked AS (
    SELECT *, count(*) OVER cell AS n,
           row_number() OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, measure, log_x, log_y
                              ORDER BY cost DESC, run_id, compile_id) AS place
    FROM placed
    WINDOW cell AS (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, measure, log_x, log_y)
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, measure, log_x, log_y, n,
       m.full_name AS method, total_bytes, cost, r.run_id, compile_id
FROM ranked r
LEFT JOIN methods m ON m.run_id = r.run_id AND m.method_id = r.method_id
WHERE place = 1
ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST, measure DESC,
         instrumentation NULLS LAST, time_source NULLS LAST, log_x NULLS LAST, log_y NULLS LAST
