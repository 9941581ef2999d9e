-- The studied compilations that a run ended with and that list their `eliminations`: each method's last by C2, and its
-- last OSR one.
-- column: root_id -- The `method_id` of the root.
SELECT run_id, max(compile_id) AS compile_id, method_id AS root_id, regime
FROM studied_compilations
WHERE elimination_count IS NOT NULL
GROUP BY run_id, method_id, is_osr, regime
