-- An id that all methods of one name and signature share, for those whose own id holds within one run only, and for all
-- of .NET, where a refusal names no module and so cannot tell namesakes apart. A .NET stub's signature may hold addresses.
SELECT run_id, method_id, identity = 'exact' AS is_exact,
       min(method_id) OVER (PARTITION BY full_name, CASE WHEN contains(signature, 'pMT: ') THEN '' ELSE signature END) AS alias_id
FROM methods
WHERE run_id IN (SELECT run_id FROM compared_runs)
  AND (identity <> 'exact' OR run_id IN (SELECT run_id FROM runs WHERE runtime = 'coreclr'))
