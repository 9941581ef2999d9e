-- One row per inline whose cost was measured. `capture --marginal` and research files give the deltas. In a limit sweep they
-- are version K minus version K-1 of a root that is not repeated, with the median time where several runs compiled a version.
-- The columns from `series` to `root_token` are NULL for a capture, and those from `configuration` on for the other two.
-- column: run_id -- The captured run or the research file. NULL for a limit sweep, whose deltas span runs.
-- column: version -- Number of the root's inlines, this one included. In a capture, its `step`.
-- column: root_il_bytes -- As `root_bytes`.
-- column: il_bytes -- As `callee_bytes`.
-- column: is_force_inline -- Whether the callee asks to be inlined.
-- column: features -- What was known of the site before the decision, by name. Of a dump, every other numeric column.
-- column: code_bytes_before -- The root's machine code without this inline: hot plus cold, and on HotSpot without padding.
-- column: size_delta_bytes -- Change of that size by this inline.
-- column: time_delta_ns -- Change of JIT time by this inline: in a capture, of the compiler thread's CPU time. NULL if it
--   was not timed.
-- column: source -- `capture`, `sweep` or `research`.
-- column: compile_id -- The natural compilation.
-- column: ordinal -- The inline's row of `inlines`.
-- column: is_natural_size -- False if the root's whole tree did not give the size of its natural compilation. The step
--   is measured all the same, but in a compile that differs from the natural one.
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
), dumped AS (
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
)
SELECT run_id, series, policy, benchmark, sub_benchmark, root_token, version, root_il_bytes, il_bytes, is_force_inline,
       features, code_bytes_before, size_delta_bytes, time_delta_ns,
       CASE WHEN run_id IS NULL THEN 'sweep' ELSE 'research' END AS source, 'coreclr' AS runtime, 'ryujit' AS compiler,
       il_bytes AS callee_bytes, root_il_bytes AS root_bytes, NULL AS configuration, NULL AS tier, NULL AS tier_name,
       NULL AS regime, NULL AS target, NULL AS compile_id, NULL AS ordinal, NULL AS site_id, NULL AS root, NULL AS callee,
       NULL AS tree_bytes_before, NULL AS depth, NULL AS time_before_ns,
       NULL AS time_delta_stderr_ns, NULL AS time_repeats, NULL AS is_natural_size
FROM dumped
UNION ALL
SELECT run_id, NULL, NULL, NULL, NULL, NULL, step, root_bytes, callee_bytes, is_force_inline,
       features, code_bytes_before, size_delta_bytes, time_delta_ns,
       'capture', runtime, compiler,
       callee_bytes, root_bytes, configuration, tier, tier_name,
       regime, target, compile_id, ordinal, site_id, root, callee,
       tree_bytes_before, depth, time_before_ns,
       time_delta_stderr_ns, time_repeats, is_natural_size
FROM named_steps
WHERE status = 'measured'
