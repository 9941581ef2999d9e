SELECT count(*) || CASE WHEN count(*) = 1 THEN ' timed compilation' ELSE ' timed compilations' END
       || ' of OpenJ9 ran on a JITServer. Such times include the network, and stand apart from the local ones.' AS note,
       count(*) AS compilations
FROM studied_compilations
WHERE is_remote AND jit_time_ns IS NOT NULL
HAVING count(*) > 0
