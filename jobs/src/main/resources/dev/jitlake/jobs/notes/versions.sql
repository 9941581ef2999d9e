-- Feature releases are configurations of their own; their updates are not.
WITH spans AS (
    SELECT runtime, count(DISTINCT runtime_version) AS versions, max(runtime_version) AS newest
    FROM studied_runs
    WHERE runtime IS NOT NULL AND kind <> 'results'
    GROUP BY runtime, configuration_id
)
SELECT 'The ' || runtime || ' figures span up to ' || max(versions) || ' builds of one release.'
       || ' Choose one with --where runtime_version=' || max(newest) AS note, runtime, max(versions) AS versions
FROM spans
WHERE versions > 1
GROUP BY runtime
ORDER BY runtime
