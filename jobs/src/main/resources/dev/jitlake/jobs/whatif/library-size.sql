-- param: compiler text
-- At most how many rows methods.sql and bodies.sql give for each set of runs.
SELECT run_set, CAST(sum(size) AS BIGINT) AS held
FROM (
    SELECT s.run_set, count(DISTINCT m.method_id) AS size
    FROM methods m
    JOIN run_sets s ON s.run_id = m.run_id
    GROUP BY s.run_set
    UNION ALL
    SELECT s.run_set, coalesce(max(1 + c.inline_count + c.refusal_count + c.intrinsic_count), 0)
    FROM studied_compilations c
    JOIN run_sets s ON s.run_id = c.run_id
    WHERE c.compiler = :compiler
    GROUP BY s.run_set, c.method_id
) t
GROUP BY run_set
