-- The methods that a name may mean, in each run that has them, the likeliest first: of the program in which one was
-- sampled or compiled, the latest run, and there the hottest.
-- param: pattern text -- A LIKE pattern for the end of the name, with ! as its escape.
WITH matching AS (
    SELECT *, method LIKE :pattern ESCAPE '!' AS is_whole_name
    FROM (SELECT run_id, method_id, full_name AS method, signature FROM methods) m
    WHERE /* include /dev/jitlake/jobs/tree/has-name */
), evidence AS (
    SELECT s.run_id, method_id, total_weight AS samples, 0 AS uses
    FROM samples s JOIN run_samplers p ON p.run_id = s.run_id AND s.kind = sampler
    UNION ALL
    SELECT run_id, method_id, 0, 1 FROM compilations WHERE regime IS DISTINCT FROM 'recorder'
    UNION ALL
    SELECT i.run_id, callee_id, 0, 1
    FROM inlines i JOIN compilations c ON c.run_id = i.run_id AND c.compile_id = i.compile_id
    WHERE regime IS DISTINCT FROM 'recorder'
), weighed AS (
    SELECT m.run_id, m.method_id, method, signature, is_whole_name, coalesce(sum(samples), 0) AS samples, coalesce(sum(uses), 0) AS uses
    FROM matching m
    LEFT JOIN evidence e ON e.run_id = m.run_id AND e.method_id = m.method_id
    GROUP BY m.run_id, m.method_id, method, signature, is_whole_name
)
SELECT w.run_id, method_id, method, signature, is_whole_name,
       max(samples) OVER (PARTITION BY program_id, is_bulk) > 0 AS is_sampled,
       max(samples + uses) OVER (PARTITION BY w.run_id) > 0 AS is_used
FROM weighed w
JOIN runs r ON r.run_id = w.run_id
JOIN run_configurations k ON k.run_id = w.run_id
ORDER BY is_used DESC, is_bulk, is_sampled DESC, started_at DESC NULLS LAST, w.run_id, samples DESC, uses DESC, method,
         signature NULLS LAST, method_id
