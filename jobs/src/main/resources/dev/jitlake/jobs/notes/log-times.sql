SELECT count(*) || ' compilations are timed by the log, in 1 ms steps: good for totals, not for single methods.'
       || ' For exact times, record JFR with datasets/jit.jfc from the start of the process.'
FROM studied_compilations
WHERE time_source = 'log'
HAVING count(*) > 0
UNION ALL
SELECT count(*) FILTER (WHERE is_remote) || ' of the ' || count(*) || ' timed compilations of OpenJ9 ran on a JITServer,'
       || ' so their times include the network. The job levels keeps local and remote apart.'
FROM studied_compilations
WHERE time_source = 'vlog'
HAVING count(*) FILTER (WHERE is_remote) > 0
