-- The totals over all methods of a side, in which its programs add up.
SELECT total, side, count(*) AS programs, cast(round(sum(methods)) AS BIGINT) AS methods,
       CASE WHEN count(code_bytes) = count(*) THEN cast(round(sum(code_bytes)) AS BIGINT) END AS code_bytes,
       CASE WHEN count(jfr_code_bytes) = count(*) THEN cast(round(sum(jfr_code_bytes)) AS BIGINT) END AS jfr_code_bytes,
       CASE WHEN count(inlines) = count(*) THEN cast(round(sum(inlines)) AS BIGINT) END AS inlines,
       cast(round(sum(jit_time_ns)) AS BIGINT) AS jit_time_ns, cast(round(sum(timed)) AS BIGINT) AS timed
FROM compared_programs
GROUP BY total, side
