-- The callees that a CompileCommand or a directive forced, or barred, wherever it had a say.
SELECT full_name AS callee, signature AS callee_signature, min(outcome) AS outcome
FROM inlines i
JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
WHERE reason_class = 'directive' AND identity = 'exact'
GROUP BY full_name, signature
HAVING min(outcome) = max(outcome)
