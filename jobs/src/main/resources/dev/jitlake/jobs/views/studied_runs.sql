-- The runs that statistics may use, which leaves out the censored ones and `left_out_servers`.
-- column: studied_regime -- The one regime to take from the run, or NULL for all: a job's `regime` parameter, by default
--   `forced` if the run has forced compilations.
-- column: skips_recorder -- True if the regime `recorder` is left out, as it is by default.
SELECT r.*, k.configuration_id, k.configuration, k.program_id, k.program, k.forced_compiler, k.is_bulk,
       CASE WHEN s.regime NOT IN ('auto', 'all') THEN s.regime WHEN s.regime = 'auto' AND k.is_bulk THEN 'forced' END AS studied_regime,
       s.regime = 'auto' AS skips_recorder
FROM runs r
JOIN run_configurations k ON k.run_id = r.run_id
CROSS JOIN job_settings s
ANTI JOIN left_out_servers o ON o.run_id = r.run_id
WHERE NOT coalesce(r.is_censored, false)
