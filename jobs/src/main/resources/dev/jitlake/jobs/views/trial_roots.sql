-- One row per `series`, `policy` and `root_token` of the raw inline data dumps.
-- column: is_repeated -- True if the token stands for several methods: one run has a version of it twice, or two runs
--   disagree on a version's size.
WITH per_version AS (
    SELECT series, policy, root_token, max(root_il_bytes) AS root_il_bytes,
           count(*) > count(DISTINCT run_id) OR min(hot_bytes) < max(hot_bytes) OR min(cold_bytes) < max(cold_bytes) AS is_repeated
    FROM series_trials
    WHERE size_delta_bytes IS NULL AND root_token IS NOT NULL AND hot_bytes IS NOT NULL
    GROUP BY series, policy, root_token, version
)
SELECT series, policy, root_token, max(root_il_bytes) AS root_il_bytes, coalesce(bool_or(is_repeated), false) AS is_repeated
FROM per_version
GROUP BY series, policy, root_token
