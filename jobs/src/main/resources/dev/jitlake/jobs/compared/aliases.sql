-- The methods whose id holds within one run only, each with an id that all those of its name and signature share.
-- The signature of a .NET stub may hold addresses.
SELECT run_id, method_id,
       min(method_id) OVER (PARTITION BY full_name, CASE WHEN contains(signature, 'pMT: ') THEN '' ELSE signature END) AS alias_id
FROM methods
WHERE identity <> 'exact' AND run_id IN (SELECT run_id FROM compared_runs)
