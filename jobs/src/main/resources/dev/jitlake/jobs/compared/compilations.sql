-- The last ok compilation that is no OSR, per run, method and group. `alias_id` is NULL if the method's identity is exact.
WITH latest AS (
    SELECT run_id, max(compile_id) AS compile_id
    FROM studied_compilations
    WHERE NOT is_osr AND run_id IN (SELECT run_id FROM compared_runs)
    GROUP BY run_id, method_id, compiler, tier, tier_name, regime
)
SELECT g.grp, g.total, g.sides, g.side, g.pass, g.is_bulk, c.run_id, c.compile_id, c.method_id, a.alias_id, c.code_bytes, c.jfr_code_bytes,
       c.inline_count, c.jit_time_ns, c.instrumentation, c.time_source, c.inline_coverage,
       -- HotSpot's traces tell one decision differently: JFR omits some of C2's, and only JFR has C1's real callee.
       CASE WHEN c.runtime IS DISTINCT FROM 'hotspot' THEN ''
            WHEN c.code_bytes IS NULL THEN coalesce(c.instrumentation, '')
            WHEN c.compiler = 'c1' AND c.time_source = 'jfr' THEN 'log+jfr'
            ELSE 'log' END AS told_by
FROM studied_compilations c
JOIN latest l ON l.run_id = c.run_id AND l.compile_id = c.compile_id
JOIN compared_members g
  ON g.run_id = c.run_id AND g.runtime IS NOT DISTINCT FROM c.runtime
 AND (g.compiler IS NOT DISTINCT FROM c.compiler OR (g.are_rivals AND contains(g.compiler, c.compiler)))
 AND g.tier IS NOT DISTINCT FROM c.tier AND g.tier_name IS NOT DISTINCT FROM c.tier_name
 AND g.regime IS NOT DISTINCT FROM c.regime
LEFT JOIN compared_aliases a ON a.run_id = c.run_id AND a.method_id = c.method_id AND NOT a.is_exact
