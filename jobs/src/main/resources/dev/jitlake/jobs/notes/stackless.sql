SELECT 'Samples without a known method are in no share: ' || cast(cast(sum(value) AS BIGINT) AS STRING)
       || CASE WHEN key = 'alloc' THEN ' allocated bytes.' ELSE ' of the CPU.' END AS note,
       key AS kind, cast(sum(value) AS BIGINT) AS weight
FROM counters
WHERE name = 'sample_weight_without_stack' AND key <> 'native' AND value > 0
GROUP BY key
ORDER BY note
