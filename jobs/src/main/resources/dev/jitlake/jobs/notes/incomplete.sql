SELECT 'The traces of ' || count(*) || CASE WHEN count(*) = 1 THEN ' run' ELSE ' runs' END
       || ' were cut short or lost events, so their counts are lower bounds.'
FROM runs
WHERE kind = 'process' AND NOT complete
HAVING count(*) > 0
