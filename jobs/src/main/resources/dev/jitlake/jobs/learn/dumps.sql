SELECT run_id FROM inline_trials LIMIT 1
