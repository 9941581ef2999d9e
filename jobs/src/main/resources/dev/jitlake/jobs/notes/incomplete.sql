SELECT 'The traces of ' || count(*) || CASE WHEN count(*) = 1 THEN ' run' ELSE ' runs' END || ' were cut short or lost events'
       || coalesce(' (' || cast(sum(amount) AS BIGINT) || ' that are known)', '') || ', so their counts are lower bounds.' AS note,
       count(*) AS runs, cast(sum(amount) AS BIGINT) AS lost_events
FROM run_gaps
WHERE gap = 'incomplete' AND run_id IN (SELECT run_id FROM runs WHERE kind = 'process')
HAVING count(*) > 0
