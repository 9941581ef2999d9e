-- Each exact method with its typical compilation on the base (side 0) and the head (side 1), and what became of it.
WITH typical AS (
    SELECT t.*, m.code_bytes, m.jfr_code_bytes, m.inlines, m.time_source, m.jit_time_ns
    FROM compared_trees t
    JOIN compared_medians m ON m.grp = t.grp AND m.method_id = t.method_id AND m.side = t.side
    WHERE is_typical
), strays AS (
    -- A median hides a change in a minority of the runs, so look for results that only one side ever had.
    SELECT DISTINCT grp, method_id
    FROM compared_trees
    GROUP BY grp, method_id, size, by_callee, by_site
    HAVING min(side) = max(side)
), bailouts AS (
    -- It also hides a compilation that fails in some runs of one side.
    SELECT g.grp, a.method_id
    FROM studied_attempts a
    JOIN compared_members g
      ON g.run_id = a.run_id AND g.runtime IS NOT DISTINCT FROM a.runtime
     AND (g.compiler IS NOT DISTINCT FROM a.compiler OR (g.are_rivals AND contains(g.compiler, a.compiler)))
     AND g.tier IS NOT DISTINCT FROM a.tier AND g.tier_name IS NOT DISTINCT FROM a.tier_name
     AND g.regime IS NOT DISTINCT FROM a.regime
    ANTI JOIN compared_compilations c ON c.grp = g.grp AND c.run_id = a.run_id AND c.method_id = a.method_id
    WHERE a.status = 'failed' AND NOT a.is_osr
    GROUP BY g.grp, a.method_id
    HAVING min(g.side) = max(g.side)
), paired AS (
    SELECT coalesce(b.grp, h.grp) AS grp, coalesce(b.method_id, h.method_id) AS method_id,
           b.run_id AS base_run_id, b.compile_id AS base_compile_id, h.run_id AS head_run_id, h.compile_id AS head_compile_id,
           b.runs AS base_runs, h.runs AS head_runs, b.code_bytes AS base_code_bytes, h.code_bytes AS head_code_bytes,
           b.jfr_code_bytes AS base_jfr_code_bytes, h.jfr_code_bytes AS head_jfr_code_bytes,
           b.inlines AS base_inlines, h.inlines AS head_inlines,
           b.time_source, b.jit_time_ns AS base_jit_time_ns, h.jit_time_ns AS head_jit_time_ns,
           coalesce(b.code_bytes <> h.code_bytes, b.jfr_code_bytes <> h.jfr_code_bytes) AS size_differs,
           CASE WHEN b.inline_coverage IN ('all', 'successes') AND b.inline_coverage = h.inline_coverage AND b.told_by = h.told_by
                THEN b.by_callee <> h.by_callee OR (b.by_site <> h.by_site AND b.inexact_sites = h.inexact_sites)
                END AS decisions_differ,
           b.inline_coverage = 'successes' AS lacks_refusals,
           b.by_callee <> h.by_callee OR b.by_site <> h.by_site AS digests_differ
    FROM (SELECT * FROM typical WHERE side = 0) b
    FULL JOIN (SELECT * FROM typical WHERE side = 1) h ON h.grp = b.grp AND h.method_id = b.method_id
)
SELECT p.*,
       CASE WHEN head_run_id IS NULL THEN 'base only'
            WHEN base_run_id IS NULL THEN 'head only'
            WHEN size_differs OR decisions_differ OR base_inlines <> head_inlines THEN 'changed'
            WHEN size_differs IS NULL OR decisions_differ IS NULL THEN 'unchecked'
            WHEN (s.grp IS NOT NULL AND base_runs + head_runs > 2) OR f.grp IS NOT NULL THEN 'unsteady'
            ELSE 'same' END AS state
FROM paired p
LEFT JOIN strays s ON s.grp = p.grp AND s.method_id = p.method_id
LEFT JOIN bailouts f ON f.grp = p.grp AND f.method_id = p.method_id
