-- The rows of `inline_trials`, with a series for each configuration.
-- column: series -- As in `inline_trials`, followed by how the run's other settings differ, if they do.
SELECT /* t: inline_trials but series */,
       CASE WHEN t.size_delta_bytes IS NULL THEN nullif(concat_ws(', ', t.series, k.series_configuration), '') ELSE t.series END AS series
FROM inline_trials t
JOIN run_configurations k ON k.run_id = t.run_id
