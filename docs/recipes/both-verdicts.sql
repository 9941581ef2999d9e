-- question: Which callees get both verdicts?
-- about: Their fate hangs on the site, so they are the first to flip when a heuristic changes. Each run is counted
--   apart.
SELECT run_id, runtime, compiler, tier, tier_name, regime, any_value(callee) AS callee, count(*) AS n,
       count(*) FILTER (outcome = 'inlined') AS inlined, n - inlined AS refused,
       string_agg(DISTINCT reason_class, ', ' ORDER BY reason_class) FILTER (outcome = 'refused') AS refused_as
FROM studied_sites
WHERE is_rated AND callee_id IS NOT NULL
GROUP BY run_id, runtime, compiler, tier, tier_name, regime, callee_id
HAVING inlined > 0 AND refused > 0
ORDER BY least(inlined, refused) DESC, run_id, compiler, tier, tier_name, regime, callee_id
LIMIT 20
