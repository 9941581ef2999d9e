-- question: Does the depth limit matter?
-- about: The inline rate at each depth, and how many refusals there name the depth as their reason.
SELECT runtime, configuration, compiler, tier, tier_name, regime, depth, count(*) AS n,
       count(*) FILTER (outcome = 'inlined') / n AS inline_rate,
       count(*) FILTER (reason_class = 'too deep') AS too_deep
FROM studied_inlines
WHERE is_rated AND tree_exact
GROUP BY runtime, configuration, compiler, tier, tier_name, regime, depth
ORDER BY ALL
