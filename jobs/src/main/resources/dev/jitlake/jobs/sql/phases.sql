-- question: Where inside the compiler does the time go?
-- about: One row per phase, over the `n` compilations that ran it; repeats within one compilation are added up first.
--   `share` is of the group's phase time, and `cycle_share` of its cycles. HotSpot names a phase after the checkpoint that
--   ends it, so parsing is mostly in `Before RemoveUseless`, and the names change between JDKs.
-- shows: phase+time_ns+n, share, median_ns, cycles+cycle_share
-- optional: configuration
-- empty: Phases come from JFR, for C2 only: record with datasets/jit.jfc. On .NET they come from JitTimeLogCsv.
WITH per_compile AS (
    SELECT run_id, compile_id, phase, cast(sum(time_ns) AS BIGINT) AS time_ns, cast(sum(cycles) AS BIGINT) AS cycles
    FROM phases
    GROUP BY ALL
), per_phase AS (
    SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, phase, count(*) AS n,
           cast(sum(p.time_ns) AS BIGINT) AS time_ns, median(p.time_ns) AS median_ns, cast(sum(p.cycles) AS BIGINT) AS cycles
    FROM per_compile p
    JOIN studied_compilations c ON c.run_id = p.run_id AND c.compile_id = p.compile_id
    GROUP BY ALL
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, phase, n, time_ns,
       time_ns / nullif(sum(time_ns) OVER g, 0) AS share, median_ns, cycles, cycles / nullif(sum(cycles) OVER g, 0) AS cycle_share
FROM per_phase
WINDOW g AS (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source)
ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST,
         instrumentation NULLS LAST, time_source NULLS LAST, time_ns DESC NULLS LAST, cycles DESC NULLS LAST, phase
