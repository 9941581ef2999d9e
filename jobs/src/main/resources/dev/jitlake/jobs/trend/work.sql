-- The compilations of each set of runs. A set's times are of one clock: the one that timed the most, and the log's 1 ms
-- steps only if there is no other.
counted AS (
    SELECT s.run_set, c.run_id, r.is_bulk, compiler, tier, tier_name, regime, m.full_name AS method, m.signature, code_bytes,
           jfr_code_bytes, inline_count, time_source, jit_time_ns, count(jit_time_ns) OVER (PARTITION BY s.run_set, time_source) AS timed
    FROM studied_compilations c
    JOIN run_sets s ON s.run_id = c.run_id
    JOIN run_configurations r ON r.run_id = c.run_id
    JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
), clocked AS (
    SELECT *, first_value(CASE WHEN timed > 0 THEN time_source END) OVER (
                  PARTITION BY run_set
                  ORDER BY CASE WHEN timed = 0 THEN 2 WHEN time_source = 'log' THEN 1 ELSE 0 END, timed DESC, time_source NULLS LAST) AS clock
    FROM counted
), work AS (
    SELECT run_set, run_id, is_bulk, compiler, tier, tier_name, regime, method, signature, code_bytes, jfr_code_bytes, inline_count,
           clock AS time_source, CASE WHEN time_source = clock THEN jit_time_ns END AS jit_time_ns
    FROM clocked
)
