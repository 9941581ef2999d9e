-- The rows of `compilations`, of any status, in the studied runs and regimes.
SELECT c.*, r.runtime, r.instrumentation
FROM compilations c
JOIN studied_runs r ON r.run_id = c.run_id
WHERE r.studied_regime IS NULL OR r.studied_regime = c.regime
