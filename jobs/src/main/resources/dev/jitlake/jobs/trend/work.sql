-- The compilations of each set of runs. A set's times are of one clock: the one that timed the most, and the log's 1 ms
-- steps only if there is no other.
clocks AS (
    SELECT run_set, time_source,
           row_number() OVER (PARTITION BY run_set ORDER BY CASE WHEN time_source = 'log' THEN 1 ELSE 0 END, count(*) DESC,
                              time_source NULLS LAST) AS place
    FROM studied_compilations c
    JOIN run_sets s ON s.run_id = c.run_id
    WHERE jit_time_ns IS NOT NULL
    GROUP BY run_set, time_source
), work AS (
    SELECT s.run_set, c.run_id, r.is_bulk, compiler, tier, tier_name, regime, m.full_name AS method, m.signature, code_bytes,
           jfr_code_bytes, inline_count, k.time_source, CASE WHEN c.time_source = k.time_source THEN jit_time_ns END AS jit_time_ns
    FROM studied_compilations c
    JOIN run_sets s ON s.run_id = c.run_id
    JOIN run_configurations r ON r.run_id = c.run_id
    JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
    LEFT JOIN clocks k ON k.run_set = s.run_set AND k.place = 1
)
