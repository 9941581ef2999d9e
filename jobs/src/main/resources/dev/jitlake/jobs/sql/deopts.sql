-- question: Which uncommon traps fired, and where most often?
-- about: One row per reason and action. `sites` counts the places (method and offset) where the `n` traps fired, and the
--   `top_` columns name the commonest. A trap in code older than the recording has no compiler or tier.
--   `deopt-loops` picks out the methods that never settle.
-- shows: reason+action+n, top_method+top_line+top_n, share, sites
-- optional: configuration top_source_file top_line
-- empty: No trap fired, or the traces do not report them: that takes a compilation log, or JFR from JDK 14 on.
--   .NET has no traps.
WITH per_site AS (
    SELECT r.runtime, r.configuration, c.compiler, c.tier, c.tier_name, c.regime, d.reason, d.action,
           m.full_name AS method, m.signature, d.call_offset, count(*) AS n, max(m.source_file) AS source_file, max(l.line) AS line
    FROM deopts d
    JOIN studied_runs r ON r.run_id = d.run_id
    LEFT JOIN compilations c ON c.run_id = d.run_id AND c.compile_id = d.compile_id
    LEFT JOIN methods m ON m.run_id = d.run_id AND m.method_id = d.method_id
    LEFT JOIN source_lines l ON l.run_id = d.run_id AND l.method_id = d.method_id AND l.call_offset = d.call_offset
    WHERE (r.studied_regime IS NULL OR r.studied_regime = c.regime) AND NOT (r.skips_recorder AND c.regime IS NOT DISTINCT FROM 'recorder')
    GROUP BY ALL
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, reason, action
                                 ORDER BY n DESC, method NULLS LAST, signature NULLS LAST, call_offset NULLS LAST) AS place,
           cast(sum(n) OVER cause AS BIGINT) AS traps, count(*) OVER cause AS sites,
           sum(n) OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime) AS group_traps
    FROM per_site
    WINDOW cause AS (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, reason, action)
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, reason, action, traps AS n, traps / group_traps AS share, sites,
       method AS top_method, call_offset AS top_offset, ranked.n AS top_n, source_file AS top_source_file, line AS top_line
FROM ranked
WHERE place = 1
ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST,
         traps DESC, reason NULLS LAST, action NULLS LAST
