SELECT count(*) || ' compilations are timed by the log, in 1 ms steps: good for totals, not for single methods.'
       || ' For exact times, record JFR with datasets/jit.jfc from the start of the process.' AS note,
       count(*) AS compilations
FROM studied_compilations
WHERE time_source = 'log'
HAVING count(*) > 0
