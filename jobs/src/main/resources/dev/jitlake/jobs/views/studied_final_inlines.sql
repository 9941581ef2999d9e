-- The rows of `studied_inlines` in the code that a run ended with: each method's last compilation, and its last OSR one.
-- column: root_id -- The `method_id` of the root.
WITH latest AS (
    SELECT run_id, method_id, max(compile_id) AS compile_id
    FROM studied_compilations
    GROUP BY run_id, method_id, is_osr
)
SELECT i.*, l.method_id AS root_id
FROM studied_inlines i
JOIN latest l ON l.run_id = i.run_id AND l.compile_id = i.compile_id
