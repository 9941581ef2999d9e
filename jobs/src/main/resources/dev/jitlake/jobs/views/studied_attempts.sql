-- The rows of `compilations`, of any status, in the studied runs and regimes.
-- column: time_source -- As in `compilations`, but `vlog remote` where a JITServer compiled, since that time includes the
--   network.
SELECT /* c: compilations but time_source */, CASE WHEN c.is_remote THEN c.time_source || ' remote' ELSE c.time_source END AS time_source,
       r.runtime, r.instrumentation, r.configuration
FROM compilations c
JOIN studied_runs r ON r.run_id = c.run_id
WHERE (r.studied_regime IS NULL OR r.studied_regime = c.regime) AND NOT (r.skips_recorder AND c.regime IS NOT DISTINCT FROM 'recorder')
