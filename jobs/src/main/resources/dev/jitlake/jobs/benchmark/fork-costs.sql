-- What each run compiled other than for the recorder, per compiler, tier and regime. A run's times are of one source: beside a JFR recording, the log
-- times only what was compiled before the recording began.
-- param: prefix text
WITH sources AS (
    SELECT run_id, coalesce(max(time_source) FILTER (WHERE time_source = 'jfr'), max(time_source)) AS time_source
    FROM compilations
    WHERE status = 'ok'
    GROUP BY run_id
)
SELECT c.run_id, compiler, tier, tier_name, regime, s.time_source, count(*) AS compilations, sum(inline_count) AS inlines,
       sum(code_bytes) AS code_bytes, sum(jfr_code_bytes) AS jfr_code_bytes,
       sum(CASE WHEN c.time_source <> s.time_source THEN 0 ELSE jit_time_ns END) AS jit_time_ns
FROM compilations c
JOIN sources s ON s.run_id = c.run_id
JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
WHERE status = 'ok' AND regime IS DISTINCT FROM 'recorder' AND left(m.full_name, cast(length(:prefix) AS INT)) = :prefix
GROUP BY c.run_id, compiler, tier, tier_name, regime, s.time_source
ORDER BY c.run_id, tier NULLS FIRST, compiler NULLS FIRST, tier_name NULLS FIRST, regime NULLS FIRST
