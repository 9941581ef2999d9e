-- The sums of the medians per total and side, over the `n` methods that are on all sides.
WITH sums AS (
    SELECT total, side, count(*) FILTER (WHERE is_common) AS n, count(*) FILTER (WHERE NOT is_common) AS n_apart,
           cast(sum(inlines) AS BIGINT) AS inlines, count(inlines) AS n_inlines,
           cast(sum(code_bytes) AS BIGINT) AS code_bytes, count(code_bytes) AS n_code,
           cast(sum(jfr_code_bytes) AS BIGINT) AS jfr_code_bytes, count(jfr_code_bytes) AS n_jfr_code,
           max(instrumentation) AS instrumentation, max(time_source) AS time_source,
           cast(sum(jit_time_ns) AS BIGINT) AS jit_time_ns, count(jit_time_ns) AS n_timed
    FROM compared_medians
    GROUP BY total, side
), present AS (
    SELECT total, side, count(DISTINCT run_id) AS runs, count(DISTINCT alias_id) AS n_inexact
    FROM compared_compilations
    GROUP BY total, side
)
SELECT p.total, p.side, runs, coalesce(n, 0) AS n, coalesce(n_apart, 0) AS n_apart, n_inexact, inlines, n_inlines, code_bytes,
       n_code, jfr_code_bytes, n_jfr_code, instrumentation, time_source, jit_time_ns, n_timed
FROM present p
LEFT JOIN sums s ON s.total = p.total AND s.side = p.side
