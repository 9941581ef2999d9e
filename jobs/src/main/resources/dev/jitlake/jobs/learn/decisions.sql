-- param: sample count
-- param: top count
-- notes: coverage sizes
-- empty: Ingest a trace that has refusals and callee sizes: a HotSpot log, a recording with --classpath, or a .NET trace
--   with its IL sizes.
-- About `sample` decisions of each group in turn, chosen by arithmetic on their ids so that nothing large is sorted.
WITH settings AS (
    SELECT run_id, k.compiler, nullif(CASE k.compiler
        WHEN 'c1' THEN concat_ws(' ', coalesce('C1MaxInlineSize=' || flags['C1MaxInlineSize'], 'MaxInlineSize=' || flags['MaxInlineSize']),
                                 coalesce('C1MaxInlineLevel=' || flags['C1MaxInlineLevel'], 'MaxInlineLevel=' || flags['MaxInlineLevel']))
        WHEN 'c2' THEN concat_ws(' ', 'MaxInlineSize=' || flags['MaxInlineSize'], 'FreqInlineSize=' || flags['FreqInlineSize'],
                                 'MaxInlineLevel=' || flags['MaxInlineLevel'])
        ELSE concat_ws(' ', 'JitExtDefaultPolicyMaxIL=' || labels['JitExtDefaultPolicyMaxIL'],
                       'JitExtDefaultPolicyMaxBB=' || labels['JitExtDefaultPolicyMaxBB'],
                       'JitExtDefaultPolicy=' || labels['JitExtDefaultPolicy'], 'JitInlineBudget=' || labels['JitInlineBudget'],
                       'JitInlinePolicyModel=' || labels['JitInlinePolicyModel'], 'JitNoInline=' || labels['JitNoInline'],
                       'JitAggressiveInlining=' || labels['JitAggressiveInlining']) END, '') AS setting
    FROM runs
    CROSS JOIN (VALUES ('c1'), ('c2'), ('ryujit')) k(compiler)
), totals AS (
    SELECT run_id, runtime, configuration, compiler, tier, tier_name, regime, setting,
           CAST(sum(n) OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, setting) AS BIGINT) AS total
    FROM (SELECT i.run_id, runtime, configuration, i.compiler, tier, tier_name, regime, setting, count(*) AS n
          FROM studied_inlines i
          LEFT JOIN settings s ON s.run_id = i.run_id AND s.compiler = i.compiler
          WHERE is_rated AND callee_bytes IS NOT NULL
          GROUP BY ALL) per_run
), ranked AS (
    SELECT *, dense_rank() OVER (PARTITION BY runtime, compiler, tier, tier_name, regime
                                 ORDER BY total DESC, configuration NULLS LAST, setting NULLS LAST) AS place
    FROM totals
), strides AS (
    SELECT * FROM (SELECT *, max(place) OVER (PARTITION BY runtime, compiler, tier, tier_name, regime) AS settings FROM ranked) r
    WHERE :top = 0 OR place <= :top
)
SELECT g.runtime, g.configuration, g.compiler, g.tier, g.tier_name, g.regime, setting, settings, total, fold, callee_bytes, depth, calls_per_100,
       coalesce(site_count, s.call_count) AS call_count, tree_bytes_before, root_bytes, is_recursive, is_constructor, is_force_inline,
       count(*) FILTER (WHERE outcome = 'inlined') AS inlined, count(*) FILTER (WHERE outcome = 'refused') AS refused
FROM studied_sites s
JOIN strides g ON g.run_id = s.run_id AND g.compiler IS NOT DISTINCT FROM s.compiler AND g.tier IS NOT DISTINCT FROM s.tier
    AND g.tier_name IS NOT DISTINCT FROM s.tier_name AND g.regime IS NOT DISTINCT FROM s.regime
-- As conditions of their own, these would make DuckDB take the decisions for the smaller side of the joins, and hold them all.
WHERE CASE WHEN is_rated AND callee_bytes IS NOT NULL
           THEN (abs(site_id % 1000003) + 618033 * CAST(compile_id AS BIGINT) + 414213 * CAST(ordinal AS BIGINT)) % 1000003 END
    < 1000003e0 * :sample / total
GROUP BY ALL
ORDER BY g.runtime NULLS LAST, g.configuration NULLS LAST, g.compiler NULLS LAST, g.tier NULLS LAST, g.tier_name NULLS LAST, g.regime NULLS LAST,
         setting NULLS LAST, fold, callee_bytes, depth NULLS LAST, calls_per_100 NULLS LAST, call_count NULLS LAST,
         tree_bytes_before NULLS LAST, root_bytes NULLS LAST, is_recursive NULLS LAST, is_constructor NULLS LAST,
         is_force_inline NULLS LAST
