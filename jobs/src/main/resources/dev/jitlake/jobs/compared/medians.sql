-- Each exact method's medians over the runs of a side. A figure is NULL unless all sides have it, so that sums over the
-- sides are over the same methods, and JFR's measure of code stands only where the log's does not.
WITH sizes AS (
    SELECT total, grp, method_id, side, sides, median(code_bytes) AS code_bytes, median(jfr_code_bytes) AS jfr_code_bytes,
           median(inline_count) AS inlines
    FROM compared_compilations
    WHERE alias_id IS NULL
    GROUP BY total, grp, method_id, side, sides
), known AS (
    SELECT grp, method_id, count(*) = sides AS is_common, count(code_bytes) = sides AS has_code,
           count(jfr_code_bytes) = sides AS has_jfr_code, count(inlines) = sides AS has_inlines
    FROM sizes
    GROUP BY grp, method_id, sides
), times AS (
    SELECT grp, method_id, side, instrumentation, time_source, median(jit_time_ns) AS jit_time_ns
    FROM compared_times
    GROUP BY grp, method_id, side, instrumentation, time_source
)
SELECT s.total, s.grp, s.method_id, s.side, k.is_common,
       CASE WHEN has_code THEN cast(round(code_bytes) AS BIGINT) END AS code_bytes,
       CASE WHEN has_jfr_code AND NOT has_code THEN cast(round(jfr_code_bytes) AS BIGINT) END AS jfr_code_bytes,
       CASE WHEN has_inlines THEN cast(round(inlines) AS BIGINT) END AS inlines,
       t.instrumentation, t.time_source, cast(round(t.jit_time_ns) AS BIGINT) AS jit_time_ns
FROM sizes s
JOIN known k ON k.grp = s.grp AND k.method_id = s.method_id
LEFT JOIN times t ON t.grp = s.grp AND t.method_id = s.method_id AND t.side = s.side
