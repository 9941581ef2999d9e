-- The costs of each point of a front over the methods that all its points compiled, each method with its last compilation
-- that is no OSR and its median over the forks. The view `fork_points` places the forks.
-- param: prefix text
WITH latest AS (
    SELECT run_id, max(compile_id) AS compile_id
    FROM compilations
    WHERE status = 'ok' AND NOT is_osr AND regime IS DISTINCT FROM 'recorder'
    GROUP BY run_id, method_id, compiler, tier, tier_name, regime
), per_method AS (
    SELECT front, point, compiler, tier, tier_name, regime, c.method_id, median(inline_count) AS inlines,
           median(code_bytes) AS code_bytes, median(jfr_code_bytes) AS jfr_code_bytes,
           median(CASE WHEN time_source <> 'log' OR instrumentation = 'log' THEN jit_time_ns END) AS jit_time_ns
    FROM compilations c
    JOIN latest l ON l.run_id = c.run_id AND l.compile_id = c.compile_id
    JOIN fork_points p ON p.run_id = c.run_id
    JOIN runs r ON r.run_id = c.run_id
    JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
    WHERE m.identity = 'exact' AND left(m.full_name, cast(length(:prefix) AS INT)) = :prefix
    GROUP BY front, point, compiler, tier, tier_name, regime, c.method_id
), counted AS (
    SELECT m.*, points, count(*) OVER method AS present, count(jit_time_ns) OVER method AS timed
    FROM per_method m
    JOIN (SELECT front, count(DISTINCT point) AS points FROM fork_points GROUP BY front) f ON f.front = m.front
    WINDOW method AS (PARTITION BY m.front, compiler, tier, tier_name, regime, method_id)
)
SELECT front, point, compiler, tier, tier_name, regime, count(*) AS methods,
       CASE WHEN count(inlines) = count(*) THEN sum(inlines) END AS inlines,
       CASE WHEN count(code_bytes) = count(*) THEN sum(code_bytes) END AS code_bytes,
       CASE WHEN count(jfr_code_bytes) = count(*) THEN sum(jfr_code_bytes) END AS jfr_code_bytes,
       sum(jit_time_ns) FILTER (WHERE timed = points) AS jit_time_ns
FROM counted
WHERE present = points
GROUP BY front, point, compiler, tier, tier_name, regime
