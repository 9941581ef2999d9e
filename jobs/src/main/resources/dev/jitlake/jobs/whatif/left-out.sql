SELECT 'Left out ' || count(*) || ' HotSpot ' || CASE WHEN count(*) = 1 THEN 'run' ELSE 'runs' END
       || ' without a compilation log: a replay needs the exact trees of -XX:+LogCompilation.' AS note
FROM studied_runs
WHERE runtime = 'hotspot' AND kind = 'process' AND instrumentation NOT IN ('log', 'log+jfr')
HAVING count(*) > 0
