-- HotSpot's limits on size and depth, one row per run and flag.
-- column: flag -- The name that `reasons` uses.
-- column: vm_flag -- The name that the run's JDK knows: C1 got flags of its own in JDK 14.
-- column: default_value -- The default of that JDK, with the compilers that the run had. NULL where it changed between the
--   JDK's updates, or the JDK lacks the flag.
-- column: value -- The limit in the run. A log names only the flags that were set, so where the trace has none, it is the
--   default.
WITH versions AS (
    -- A JDK that the trace does not name is taken for 17, as the readers take it.
    SELECT run_id, flags, coalesce(try_cast(regexp_extract(runtime_version, '^(1[.])?([0-9]+)', 2) AS INT), 17) AS jdk,
           flags['TieredCompilation'] = 'false' OR flags['CompilationMode'] LIKE 'high-only%' AS is_c2_only,
           flags['TieredStopAtLevel'] IN ('0', '1', '2', '3') OR flags['CompilationMode'] = 'quick-only'
               OR flags['NeverActAsServerClassMachine'] = 'true' AS is_c1_only
    FROM runs
    WHERE runtime = 'hotspot' AND kind <> 'results'
), named AS (
    SELECT v.*, flag, CASE WHEN jdk < 14 THEN old_flag ELSE flag END AS vm_flag
    FROM versions v
    CROSS JOIN (VALUES ('C1MaxInlineSize', 'MaxInlineSize'), ('C1MaxTrivialSize', 'MaxTrivialSize'),
                       ('C1MaxInlineLevel', 'MaxInlineLevel'), ('C1InlineStackLimit', 'C1InlineStackLimit'),
                       ('MaxInlineSize', 'MaxInlineSize'), ('FreqInlineSize', 'FreqInlineSize'),
                       ('MaxTrivialSize', 'MaxTrivialSize'), ('MaxInlineLevel', 'MaxInlineLevel'),
                       ('InlineSmallCode', 'InlineSmallCode')) l(flag, old_flag)
), usual AS (
    SELECT run_id, flags, n.flag, vm_flag,
           try_cast(CASE WHEN is_c2_only THEN c2_only WHEN is_c1_only THEN c1_only ELSE tiered END AS INT) AS default_value
    FROM named n
    LEFT JOIN flag_defaults d ON d.flag = n.vm_flag AND jdk BETWEEN first_jdk AND coalesce(last_jdk, 2147483647)
)
SELECT run_id, flag, vm_flag, default_value,
       CASE WHEN flags[vm_flag] IS NULL THEN default_value ELSE try_cast(flags[vm_flag] AS INT) END AS value
FROM usual
