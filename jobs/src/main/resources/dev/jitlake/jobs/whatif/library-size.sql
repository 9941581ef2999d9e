-- param: compiler text
-- At most how many rows methods.sql and bodies.sql give.
SELECT (SELECT count(DISTINCT method_id) FROM methods) + CAST(coalesce(sum(size), 0) AS BIGINT) AS held
FROM (
    SELECT max(1 + inline_count + refusal_count + intrinsic_count) AS size
    FROM studied_compilations
    WHERE compiler = :compiler
    GROUP BY method_id
) t
