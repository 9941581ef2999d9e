-- The times of the methods that were timed alike on all sides. A total keeps one kind of recording and one clock: the one
-- that timed the most methods, and the log's 1 ms steps only if there is no other.
WITH timed AS (
    SELECT total, grp, instrumentation, time_source, method_id
    FROM compared_compilations
    WHERE alias_id IS NULL AND jit_time_ns IS NOT NULL
    GROUP BY total, grp, instrumentation, time_source, method_id, sides
    HAVING count(DISTINCT side) = sides
), clocks AS (
    SELECT total, instrumentation, time_source,
           row_number() OVER (PARTITION BY total ORDER BY CASE WHEN time_source = 'log' THEN 1 ELSE 0 END, count(*) DESC,
                              instrumentation NULLS LAST, time_source NULLS LAST) AS place
    FROM timed
    GROUP BY total, instrumentation, time_source
)
SELECT c.total, c.grp, c.side, c.pass, c.method_id, c.instrumentation, c.time_source, c.jit_time_ns
FROM compared_compilations c
JOIN timed t
  ON t.grp = c.grp AND t.method_id = c.method_id AND t.instrumentation IS NOT DISTINCT FROM c.instrumentation
 AND t.time_source IS NOT DISTINCT FROM c.time_source
JOIN clocks k
  ON k.total = c.total AND k.instrumentation IS NOT DISTINCT FROM c.instrumentation
 AND k.time_source IS NOT DISTINCT FROM c.time_source
WHERE k.place = 1 AND c.alias_id IS NULL AND c.jit_time_ns IS NOT NULL
