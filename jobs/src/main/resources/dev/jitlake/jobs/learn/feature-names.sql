SELECT DISTINCT map_keys(features) AS names FROM inline_steps
