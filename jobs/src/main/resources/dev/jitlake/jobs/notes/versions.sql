SELECT 'The ' || runtime || ' figures pool ' || count(DISTINCT runtime_version) || ' versions of the runtime.'
       || ' Choose one with --where, by label or as in --where runtime_version=' || max(runtime_version)
FROM studied_runs
WHERE runtime IS NOT NULL AND kind <> 'results'
GROUP BY runtime
HAVING count(DISTINCT runtime_version) > 1
ORDER BY runtime
