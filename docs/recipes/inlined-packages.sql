-- question: Whose bytecode is inlined the most?
-- about: The five packages of each group whose methods add the most bytecode to their callers.
SELECT runtime, configuration, compiler, tier, tier_name, regime, namespace, count(*) AS n,
       1 - count(callee_bytes) / n AS share_of_unknown_size, sum(callee_bytes) AS inlined_bytes
FROM studied_inlines i
LEFT JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
WHERE outcome = 'inlined'
GROUP BY runtime, configuration, compiler, tier, tier_name, regime, namespace
QUALIFY row_number() OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime
                           ORDER BY inlined_bytes DESC, namespace) <= 5
ORDER BY runtime, configuration, compiler, tier, tier_name, regime, inlined_bytes DESC, namespace
