-- HotSpot's limits on size and depth, one row per run and flag.
-- column: flag -- The name that `reasons` uses.
-- column: vm_flag -- The name that the run's JDK knows: C1 got flags of its own in JDK 14.
-- column: default_value -- The default of that JDK. NULL where it changed between its updates.
-- column: value -- The limit in the run. A log names only the flags that were set, so where the trace has none, it is the
--   default.
WITH versions AS (
    SELECT run_id, flags, try_cast(regexp_extract(runtime_version, '^([0-9]+)', 1) AS INT) AS jdk
    FROM runs
    WHERE runtime = 'hotspot' AND kind <> 'results'
), named AS (
    SELECT run_id, flags, flag, CASE WHEN jdk < 14 THEN shared_flag ELSE flag END AS vm_flag,
           -- MaxInlineLevel rose from 9 to 15 in JDK 14, and in some update of 11.
           CASE WHEN shared_flag <> 'MaxInlineLevel' OR jdk >= 14 THEN standard WHEN jdk < 11 THEN 9 END AS default_value
    FROM versions
    CROSS JOIN (VALUES ('C1MaxInlineSize', 'MaxInlineSize', 35), ('C1MaxTrivialSize', 'MaxTrivialSize', 6),
                       ('C1MaxInlineLevel', 'MaxInlineLevel', 9), ('MaxInlineSize', 'MaxInlineSize', 35),
                       ('FreqInlineSize', 'FreqInlineSize', 325), ('MaxTrivialSize', 'MaxTrivialSize', 6),
                       ('MaxInlineLevel', 'MaxInlineLevel', 15)) l(flag, shared_flag, standard)
)
SELECT run_id, flag, vm_flag, default_value,
       CASE WHEN flags[vm_flag] IS NULL THEN default_value ELSE try_cast(flags[vm_flag] AS INT) END AS value
FROM named
