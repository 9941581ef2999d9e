-- question: Which calls became tail calls, and why were the others refused?
-- about: One row per `kind` of tail call and per `reason` for a refusal, with calls that have the `tail.` prefix
--   (`is_explicit`) apart. `roots` counts the methods with such a call, and `share` is of the group's decisions with the
--   same outcome.
-- shows: reason+succeeded+is_explicit+kind+n, share, roots
-- optional: configuration
-- empty: Only .NET traces hold tail-call decisions, and only for optimized code: record with jitlake capture dotnet.
--   HotSpot makes no tail calls.
WITH counted AS (
    SELECT runtime, configuration, compiler, tier, tier_name, regime, succeeded, is_explicit, kind, reason,
           count(*) AS n, count(DISTINCT c.method_id) AS roots
    FROM tail_calls t
    JOIN studied_compilations c ON c.run_id = t.run_id AND c.compile_id = t.compile_id
    GROUP BY ALL
)
SELECT *, n / sum(n) OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, succeeded) AS share
FROM counted
ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST,
         succeeded, n DESC, reason NULLS LAST, kind NULLS LAST, is_explicit
