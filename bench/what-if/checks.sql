-- What the ranges are fitted to. C1's tiers 1 and 2 have few inlines and few methods in a running program.
SELECT DISTINCT compiler, tier, regime, coalesce(conditions, '') AS conditions,
       CASE WHEN n_apart IS NULL THEN 'totals' ELSE 'methods' END AS sums, flag,
       target, regexp_extract(runtime_version, '^[0-9]+') AS jdk, recorded_value, value, n,
       round(bodies_missing_share + stacks_unknown_share, 4) AS unknown_share,
       observed_inlines, predicted_inlines, real_inlines, observed_code_bytes, predicted_code_bytes, real_code_bytes
FROM read_csv('checks/*.csv', union_by_name = true, header = true, auto_type_candidates = ['BIGINT', 'DOUBLE', 'VARCHAR'])
WHERE regime = 'forced' OR tier > 2
ORDER BY ALL
