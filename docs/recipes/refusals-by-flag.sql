-- question: Which flag stands behind the most refusals?
-- about: `flag` is NULL for the refusals that no flag of a product build governs.
SELECT runtime, configuration, i.compiler, tier, tier_name, regime, nullif(coalesce(limit_flag, r.flag), 'none') AS flag, count(*) AS n,
       n / sum(n) OVER (PARTITION BY runtime, configuration, i.compiler, tier, tier_name, regime) AS share_of_refusals
FROM studied_inlines i
LEFT JOIN run_reasons r ON r.run_id = i.run_id AND r.compiler = i.compiler AND r.reason = coalesce(i.cached_cause, i.reason)
WHERE is_rated AND outcome = 'refused'
GROUP BY runtime, configuration, i.compiler, tier, tier_name, regime, 7
ORDER BY runtime, configuration, i.compiler, tier, tier_name, regime, n DESC, 7
