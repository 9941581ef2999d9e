-- question: Why were calls inlined or refused, and which flag governs each reason?
-- about: `share` is of the group's decisions with the same outcome. It is NULL for intrinsics, for calls without a
--   verdict and for the class `not direct`, because only some traces report those.
--   RyuJIT gives a callee's permanent refusal once, and `noinline per IL/cached result` from then on: add the rows whose
--   `cached_cause` is a reason to that reason's own.
-- shows: reason+outcome+n, share, cached_cause, flag, reason_class
-- notes: coverage
-- optional: configuration
-- empty: Ingest a .NET trace of optimized code, a compilation log, or a JFR recording made with datasets/jit.jfc, which turns on the inlining events.
WITH counted AS (
    SELECT run_id, runtime, configuration, compiler, tier, tier_name, regime, outcome, reason, cached_cause, reason_class, is_rated,
           limit_flag, count(*) AS n
    FROM studied_inlines
    WHERE inline_coverage = 'all'
    GROUP BY ALL
), flagged AS (
    SELECT runtime, configuration, c.compiler, tier, tier_name, regime, outcome, c.reason, cached_cause, reason_class, is_rated,
           cast(sum(n) AS BIGINT) AS n, nullif(coalesce(limit_flag, r.flag), 'none') AS flag
    FROM counted c
    LEFT JOIN run_reasons r ON r.run_id = c.run_id AND r.compiler = c.compiler AND r.reason = coalesce(c.cached_cause, c.reason)
    GROUP BY runtime, configuration, c.compiler, tier, tier_name, regime, outcome, c.reason, cached_cause, reason_class, is_rated,
             nullif(coalesce(limit_flag, r.flag), 'none')
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, outcome, reason, cached_cause, reason_class, flag, n,
       CASE WHEN is_rated
            THEN n / sum(n) OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, outcome, is_rated) END AS share
FROM flagged
ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST,
         outcome DESC, n DESC, reason NULLS LAST, cached_cause NULLS LAST, reason_class NULLS LAST, flag NULLS LAST
