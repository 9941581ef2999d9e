-- The runs that statistics may use, which leaves out the censored ones and `left_out_servers`.
-- column: studied_regime -- The one regime to take from the run, or NULL for all: a job's `regime` parameter, by default
--   `forced` if the run has forced compilations.
SELECT r.*,
       CASE WHEN s.regime IN ('forced', 'natural') THEN s.regime
            WHEN s.regime = 'auto' AND b.run_id IS NOT NULL THEN 'forced' END AS studied_regime
FROM runs r
CROSS JOIN job_settings s
LEFT JOIN (SELECT DISTINCT run_id FROM compilations WHERE regime = 'forced') b ON b.run_id = r.run_id
ANTI JOIN left_out_servers o ON o.run_id = r.run_id
WHERE NOT coalesce(r.is_censored, false)
