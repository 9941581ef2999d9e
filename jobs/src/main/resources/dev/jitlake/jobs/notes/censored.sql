SELECT 'Left out ' || count(*) || ' censored ' || CASE WHEN count(*) = 1 THEN 'run' ELSE 'runs' END
       || ': stock JFR settings keep only slow compilations and no inlining.'
       || ' Record with -XX:StartFlightRecording=settings=datasets/jit.jfc (see docs/capture.md).' AS note, count(*) AS runs
FROM runs
WHERE is_censored
HAVING count(*) > 0
