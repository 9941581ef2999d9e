-- One row per inline whose cost was measured. A research file gives the deltas. In a limit sweep they are version K minus
-- version K-1 of a root that is not repeated, with the median time where several runs compiled a version.
-- column: run_id -- The research file. NULL for a limit sweep, whose deltas span runs.
-- column: code_bytes_before -- The root's hot plus cold machine code without this inline.
-- column: size_delta_bytes -- Change of hot plus cold size by this inline.
-- column: time_delta_ns -- Change of JIT time by this inline. NULL if it was not timed.
WITH raw AS (
    SELECT t.*, r.root_il_bytes AS known_root_bytes,
           row_number() OVER (PARTITION BY t.series, t.policy, t.root_token, t.version ORDER BY t.run_id) AS copy
    FROM series_trials t
    JOIN trial_roots r ON r.series IS NOT DISTINCT FROM t.series AND r.policy IS NOT DISTINCT FROM t.policy
        AND r.root_token = t.root_token
    WHERE t.size_delta_bytes IS NULL AND t.hot_bytes IS NOT NULL AND NOT r.is_repeated
), versions AS (
    SELECT series, policy, root_token, version, max(hot_bytes + cold_bytes) AS code_bytes, median(jit_time_ns) AS time_ns
    FROM raw
    GROUP BY series, policy, root_token, version
), steps AS (
    SELECT series, policy, root_token, version, lag(version) OVER root AS version_before,
           lag(code_bytes) OVER root AS code_bytes_before, code_bytes - lag(code_bytes) OVER root AS size_delta_bytes,
           cast(round(time_ns - lag(time_ns) OVER root) AS BIGINT) AS time_delta_ns
    FROM versions
    WINDOW root AS (PARTITION BY series, policy, root_token ORDER BY version)
)
SELECT cast(NULL AS STRING) AS run_id, t.series, t.policy, t.benchmark, t.sub_benchmark, t.root_token, t.version,
       t.known_root_bytes AS root_il_bytes, t.il_bytes, t.is_force_inline, t.features, s.code_bytes_before,
       s.size_delta_bytes, s.time_delta_ns
FROM steps s
JOIN raw t ON t.series IS NOT DISTINCT FROM s.series AND t.policy IS NOT DISTINCT FROM s.policy
    AND t.root_token = s.root_token AND t.version = s.version
WHERE t.copy = 1 AND s.version_before = s.version - 1 AND s.size_delta_bytes IS NOT NULL
UNION ALL
SELECT run_id, series, policy, benchmark, sub_benchmark, root_token, version, root_il_bytes, il_bytes, is_force_inline,
       features, hot_bytes + cold_bytes - size_delta_bytes, size_delta_bytes, time_delta_ns
FROM inline_trials
WHERE size_delta_bytes IS NOT NULL
