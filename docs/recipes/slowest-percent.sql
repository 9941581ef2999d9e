-- question: Do a few compilations take most of the JIT time?
-- about: The share of the slowest 1%, and how much they inlined beside the rest. Times in 1 ms steps cannot rank
--   compilations.
WITH ranked AS (
    SELECT *, cume_dist() OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source
                                ORDER BY jit_time_ns) > 0.99 AS is_slow
    FROM studied_compilations
    WHERE jit_time_ns IS NOT NULL AND time_source <> 'log'
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, count(*) AS n,
       count(*) FILTER (is_slow) AS n_slow, sum(jit_time_ns) FILTER (is_slow) / sum(jit_time_ns) AS share_of_time,
       median(inlined_bytes) FILTER (is_slow) AS slow_inlined_bytes,
       median(inlined_bytes) FILTER (NOT is_slow) AS other_inlined_bytes
FROM ranked
GROUP BY ALL
HAVING n >= 100
ORDER BY ALL
