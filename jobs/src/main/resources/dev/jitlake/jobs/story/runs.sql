-- The runs with methods: the latest of each program and configuration first, and their repeats last.
SELECT r.run_id, runtime, runtime_version, instrumentation, configuration, program_id, is_bulk,
       row_number() OVER (PARTITION BY program_id, configuration_id, forced_compiler
                          ORDER BY started_at DESC NULLS LAST, r.run_id) AS nth
FROM runs r
JOIN run_configurations k ON k.run_id = r.run_id
WHERE r.run_id IN (SELECT run_id FROM methods)
ORDER BY nth, is_bulk, started_at DESC NULLS LAST, r.run_id
