SELECT count(*) FILTER (WHERE is_remote) || ' of the ' || count(*) || ' timed compilations of OpenJ9 ran on a JITServer,'
       || ' so their times include the network.'
       || CASE WHEN bool_and(coalesce(is_remote, false)) THEN ''
               ELSE ' This job does not tell them from the local ones; the job levels does.' END
FROM studied_compilations
WHERE time_source = 'vlog'
HAVING count(*) FILTER (WHERE is_remote) > 0
