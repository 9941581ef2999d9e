-- The totals over all methods of a side, whether or not the other sides have them. A program's total is the median over
-- its runs. That of a bulk capture, whose runs are shards, is the sum of its methods' medians. Programs add up. Sizes and
-- inlines are NULL unless all are known; times are over the `timed` methods that have the clock of `compared_times`.
WITH clocks AS (
    SELECT DISTINCT total, instrumentation, time_source FROM compared_times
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
    GROUP BY total, grp, side, unit
)
SELECT total, side, count(DISTINCT grp) AS programs, cast(round(sum(methods)) AS BIGINT) AS methods,
       CASE WHEN count(code_bytes) = count(*) THEN cast(round(sum(code_bytes)) AS BIGINT) END AS code_bytes,
       CASE WHEN count(jfr_code_bytes) = count(*) THEN cast(round(sum(jfr_code_bytes)) AS BIGINT) END AS jfr_code_bytes,
       CASE WHEN count(inlines) = count(*) THEN cast(round(sum(inlines)) AS BIGINT) END AS inlines,
       cast(round(sum(jit_time_ns)) AS BIGINT) AS jit_time_ns, cast(round(sum(timed)) AS BIGINT) AS timed
FROM per_unit
GROUP BY total, side
