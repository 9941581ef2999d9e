-- The CPU samples that jobs take, one row per run. Samplers count different things, so jobs never add up two.
-- column: run_id -- The run.
-- column: sampler -- A `kind` of `samples`: the first of `cpu_time`, `async_cpu` and `cpu` that the run has, else `cpu`.
SELECT r.run_id,
       CASE WHEN bool_or(s.kind = 'cpu_time') THEN 'cpu_time' WHEN bool_or(s.kind = 'async_cpu') THEN 'async_cpu' ELSE 'cpu' END AS sampler
FROM runs r
LEFT JOIN samples s ON s.run_id = r.run_id
GROUP BY r.run_id
