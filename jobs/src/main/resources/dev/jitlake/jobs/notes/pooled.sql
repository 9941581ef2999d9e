WITH spans AS (
    SELECT runtime, count(DISTINCT configuration_id) AS configurations
    FROM studied_runs
    WHERE kind = 'process' AND runtime IS NOT NULL
    GROUP BY runtime, configuration, forced_compiler
)
SELECT 'As asked, a row of the ' || runtime || ' figures adds up as many as ' || max(configurations) || ' configurations.' AS note,
       runtime, max(configurations) AS configurations
FROM spans
WHERE configurations > 1
GROUP BY runtime
ORDER BY runtime
