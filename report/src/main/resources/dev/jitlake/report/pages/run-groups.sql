-- The groups in which each run has compilations that the jobs count.
SELECT DISTINCT r.run_id, r.runtime, r.configuration, r.program_id AS program, compiler, tier, tier_name, regime
FROM studied_runs r
LEFT JOIN studied_compilations c ON c.run_id = r.run_id
