-- What each repeat of a set compiled, per group. The shards of a bulk capture are one repeat, which has the sum of its
-- methods' medians. Sizes and inlines are NULL unless all are known.
WITH /* include work */, per_run AS (
    SELECT run_set, time_source, compiler, tier, tier_name, regime, run_id, CASE WHEN is_bulk THEN '' ELSE run_id END AS repeat_id,
           CASE WHEN is_bulk THEN concat_ws(' ', method, signature) END AS unit, count(*) AS n,
           CASE WHEN count(code_bytes) = count(*) THEN sum(code_bytes) END AS code_bytes,
           CASE WHEN count(jfr_code_bytes) = count(*) THEN sum(jfr_code_bytes) END AS jfr_code_bytes,
           CASE WHEN count(inline_count) = count(*) THEN sum(inline_count) END AS inlines,
           sum(jit_time_ns) AS jit_time_ns, count(jit_time_ns) AS n_timed
    FROM work
    GROUP BY ALL
), per_unit AS (
    SELECT run_set, time_source, compiler, tier, tier_name, regime, repeat_id, unit, median(n) AS n, median(code_bytes) AS code_bytes,
           median(jfr_code_bytes) AS jfr_code_bytes, median(inlines) AS inlines, median(jit_time_ns) AS jit_time_ns,
           median(n_timed) AS n_timed
    FROM per_run
    GROUP BY ALL
)
SELECT run_set, time_source, compiler, tier, tier_name, regime, repeat_id,
       dense_rank() OVER (ORDER BY compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST) AS grp, sum(n) AS n,
       CASE WHEN count(code_bytes) = count(*) THEN sum(code_bytes) END AS code_bytes,
       CASE WHEN count(jfr_code_bytes) = count(*) THEN sum(jfr_code_bytes) END AS jfr_code_bytes,
       CASE WHEN count(inlines) = count(*) THEN sum(inlines) END AS inlines, sum(jit_time_ns) AS jit_time_ns, sum(n_timed) AS n_timed
FROM per_unit
GROUP BY run_set, time_source, compiler, tier, tier_name, regime, repeat_id
