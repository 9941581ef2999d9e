-- HotSpot's size limits in the runs of each group.
WITH used AS (
    SELECT DISTINCT run_id, runtime, configuration, compiler, tier, tier_name, regime
    FROM studied_compilations
    WHERE runtime = 'hotspot' AND inline_coverage = 'all'
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, vm_flag AS flag, value AS bytes, count(*) AS runs
FROM used u
JOIN inline_limits l ON l.run_id = u.run_id
WHERE value IS NOT NULL
  AND ((compiler = 'c1' AND l.flag = 'C1MaxInlineSize') OR (compiler = 'c2' AND l.flag IN ('MaxInlineSize', 'FreqInlineSize')))
GROUP BY runtime, configuration, compiler, tier, tier_name, regime, vm_flag, value
ORDER BY bytes, vm_flag
