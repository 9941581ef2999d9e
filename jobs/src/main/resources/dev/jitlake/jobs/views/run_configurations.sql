-- One row per run, with its configuration and its program. The two short names are NULL unless the run differs in them
-- from another selected run whose figures could share a row with its own.
-- column: run_id -- The run.
-- column: configuration_id -- Hash of the runtime and of `jit_settings`.
-- column: configuration -- How the settings differ, as in `release=25, MaxInlineSize=70`. NULL with `configurations=pooled`.
-- column: program_id -- The labels `target` and `entry_point`, and under JMH the case. A run without any is a program of its own.
-- column: program -- The same, where the runs are of several programs.
-- column: forced_compiler -- The compiler that a bulk driver forced. NULL for any other run.
-- column: series_configuration -- As `configuration`, without the `JitInlineLimit` that a series varies.
-- column: is_bulk -- True if the run has forced compilations.
SELECT *, forced_compiler IS NOT NULL AS is_bulk
FROM (/* rows */) r
WHERE run_id <> ''
