-- Each program's totals over all methods of a side, whether or not the other sides have them: the median over its runs.
-- That of a bulk capture, whose runs are shards, is the sum of its methods' medians. Sizes and inlines are NULL unless all
-- are known; times are over the `timed` methods that have the clock of `compared_times`. Frozen passes have no such
-- totals, since they cannot show which other methods a run would have compiled.
WITH own_clocks AS (
    SELECT DISTINCT total, instrumentation, time_source FROM compared_times
), borrowed_clocks AS (
    -- A tier with no method on all sides has no clock of its own.
    SELECT r.total, instrumentation, time_source,
           row_number() OVER (PARTITION BY r.total ORDER BY CASE WHEN time_source = 'log' THEN 1 ELSE 0 END, o.total) AS place
    FROM compared_rows r
    JOIN compared_rows o ON o.cell = r.cell AND o.runtime = r.runtime AND o.regime = r.regime
    JOIN own_clocks k ON k.total = o.total
    ANTI JOIN compared_totals t ON t.total = r.total AND t.n > 0
), clocks AS (
    SELECT * FROM own_clocks UNION ALL SELECT total, instrumentation, time_source FROM borrowed_clocks WHERE place = 1
), processes AS (
    SELECT DISTINCT cell, program, runtime, regime, side, run_id, instrumentation
    FROM compared_compilations c
    JOIN compared_groups g ON g.grp = c.grp
    WHERE NOT is_bulk
), parts AS (
    SELECT total, grp, side, run_id, instrumentation, time_source, 1 AS methods, code_bytes, jfr_code_bytes, inline_count, jit_time_ns,
           CASE WHEN is_bulk THEN coalesce(alias_id, method_id) END AS unit
    FROM compared_compilations
    UNION ALL
    -- A process that compiled nothing at a tier spent nothing there.
    SELECT total, grp, side, run_id, instrumentation, NULL, 0, 0, 0, 0, NULL, NULL
    FROM processes p
    JOIN compared_groups g ON g.cell = p.cell AND g.program IS NOT DISTINCT FROM p.program
        AND g.runtime IS NOT DISTINCT FROM p.runtime AND g.regime IS NOT DISTINCT FROM p.regime
), per_run AS (
    SELECT p.total, grp, side, unit, sum(methods) AS methods,
           CASE WHEN count(code_bytes) = count(*) THEN sum(code_bytes) END AS code_bytes,
           CASE WHEN count(jfr_code_bytes) = count(*) THEN sum(jfr_code_bytes) END AS jfr_code_bytes,
           CASE WHEN count(inline_count) = count(*) THEN sum(inline_count) END AS inlines,
           sum(CASE WHEN p.time_source = k.time_source THEN jit_time_ns WHEN k.total IS NOT NULL THEN 0 END) AS jit_time_ns,
           sum(CASE WHEN p.time_source = k.time_source AND jit_time_ns IS NOT NULL THEN 1 WHEN k.total IS NOT NULL THEN 0 END) AS timed
    FROM parts p
    LEFT JOIN clocks k ON k.total = p.total AND k.instrumentation IS NOT DISTINCT FROM p.instrumentation
    GROUP BY p.total, grp, side, run_id, unit
), per_unit AS (
    SELECT total, grp, side, median(methods) AS methods, median(code_bytes) AS code_bytes, median(jfr_code_bytes) AS jfr_code_bytes,
           median(inlines) AS inlines, median(jit_time_ns) AS jit_time_ns, median(timed) AS timed
    FROM per_run
    WHERE grp NOT IN (SELECT grp FROM compared_groups WHERE regime = 'frozen')
    GROUP BY total, grp, side, unit
)
SELECT s.total, s.grp, s.side, sum(methods) AS methods,
       CASE WHEN count(code_bytes) = count(*) THEN sum(code_bytes) END AS code_bytes,
       CASE WHEN count(jfr_code_bytes) = count(*) THEN sum(jfr_code_bytes) END AS jfr_code_bytes,
       CASE WHEN count(inlines) = count(*) THEN sum(inlines) END AS inlines, sum(jit_time_ns) AS jit_time_ns, sum(timed) AS timed
FROM (SELECT DISTINCT total, grp, side FROM parts) s
LEFT JOIN per_unit u ON u.grp = s.grp AND u.side = s.side
GROUP BY s.total, s.grp, s.side
