-- The most programs that one row can span.
WITH spans AS (
    SELECT runtime, count(DISTINCT program_id) AS programs, count(*) FILTER (WHERE program_id = 'run ' || run_id) AS unlabelled_runs
    FROM studied_runs
    WHERE kind = 'process' AND runtime IS NOT NULL
    GROUP BY runtime, configuration, is_bulk
)
SELECT 'A row of the ' || runtime || ' figures spans up to ' || max(programs) || ' programs'
       || CASE WHEN max(unlabelled_runs) > 0 THEN ', counting each run without a target label as one.'
               ELSE '. Choose one with --where target=NAME.' END AS note,
       runtime, max(programs) AS programs
FROM spans
WHERE programs > 1
GROUP BY runtime
ORDER BY runtime
