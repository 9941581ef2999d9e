-- param: compiler text
-- About how many rows methods.sql and bodies.sql give at most for each set of runs.
WITH trees AS (
    SELECT run_set, method_id, max(size) AS largest, sum(size) AS total
    FROM (SELECT run_set, method_id, coalesce(1 + inline_count + refusal_count + intrinsic_count, 0) AS size
          FROM studied_compilations
          JOIN run_sets USING (run_id)
          WHERE compiler = :compiler) c
    GROUP BY run_set, method_id
)
SELECT run_set, CAST(sum(largest) + least(sum(total), max(named)) AS BIGINT) AS held
FROM trees
JOIN (SELECT run_set, count(DISTINCT method_id) AS named FROM methods JOIN run_sets USING (run_id) GROUP BY run_set) m USING (run_set)
GROUP BY run_set
