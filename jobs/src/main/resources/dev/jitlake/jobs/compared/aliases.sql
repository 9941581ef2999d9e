-- The methods whose id holds within one run only, each with an id that all those of its name and signature share.
SELECT run_id, method_id, min(method_id) OVER (PARTITION BY full_name, signature) AS alias_id
FROM methods
WHERE identity <> 'exact' AND run_id IN (SELECT run_id FROM compared_runs)
