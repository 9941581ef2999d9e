-- The decisions of the studied compilations.
-- column: is_rated -- True if it counts in a rate: inlined or refused, under coverage `all`, and not of the class
--   `not direct`.
SELECT i.*, c.runtime, c.configuration, c.instrumentation, c.compiler, c.tier, c.tier_name, c.regime, c.time_source, c.inline_coverage,
       c.inline_coverage = 'all' AND i.outcome IN ('inlined', 'refused')
           AND i.reason_class IS DISTINCT FROM 'not direct' AS is_rated
FROM inlines i
JOIN studied_compilations c ON c.run_id = i.run_id AND c.compile_id = i.compile_id
