-- HotSpot's limits on size and depth in each run. `flag` is the name that `reasons` uses, and `vm_flag` the one that the
-- run's JDK knows: C1 got flags of its own in JDK 14. A log names only the flags that were set, so where the trace has
-- none, `value` is the `default_value`.
WITH versions AS (
    SELECT run_id, flags, try_cast(regexp_extract(runtime_version, '^([0-9]+)', 1) AS INT) AS jdk
    FROM runs
    WHERE runtime = 'hotspot'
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
