-- The decisions that differ between the typical compilations. An exact site gives one row. If any of a callee's sites in
-- a root is inexact, all of them are counted instead, in a row per verdict whose count moved. `flips` adds up to the
-- number of sites with another outcome; for counts, that is as many as left one outcome and arrived at another.
WITH roots AS (
    SELECT * FROM compared_methods WHERE decisions_differ IS NOT NULL AND digests_differ
), uncertain AS (
    SELECT grp, method_id, 0 AS side, base_run_id AS run_id, base_compile_id AS compile_id FROM roots WHERE has_inexact_sites
    UNION ALL
    SELECT grp, method_id, 1, head_run_id, head_compile_id FROM roots WHERE has_inexact_sites
), counts AS (
    SELECT grp, method_id, callee_key, outcome, reason,
           count(*) FILTER (WHERE side = 0) AS base_n, count(*) FILTER (WHERE side = 1) AS head_n,
           count(*) FILTER (WHERE NOT site_exact) AS inexact
    FROM compared_decisions d
    JOIN uncertain u ON u.compile_id = d.compile_id AND u.run_id = d.run_id
    WHERE NOT is_tail_call
    GROUP BY grp, method_id, callee_key, outcome, reason
), outcomes AS (
    SELECT grp, method_id, callee_key, sum(head_n - base_n) AS gain, sum(inexact) AS inexact,
           min(head_n - base_n) AS worst, max(head_n - base_n) AS best
    FROM counts
    GROUP BY grp, method_id, callee_key, outcome
), counted AS (
    SELECT grp, method_id, callee_key, least(sum(greatest(gain, 0)), sum(greatest(-gain, 0))) AS flips,
           min(worst) < 0 AND max(best) > 0 AS has_moved
    FROM outcomes
    GROUP BY grp, method_id, callee_key
    HAVING sum(inexact) > 0
), base AS (
    SELECT grp, method_id, d.* FROM compared_decisions d
    JOIN roots r ON r.base_compile_id = d.compile_id AND r.base_run_id = d.run_id
    WHERE site_exact
), head AS (
    SELECT grp, d.* FROM compared_decisions d
    JOIN roots r ON r.head_compile_id = d.compile_id AND r.head_run_id = d.run_id
    WHERE site_exact
), unrefused AS (
    SELECT grp, method_id, 0 AS side, base_run_id AS run_id, base_compile_id AS compile_id FROM roots WHERE lacks_refusals
    UNION ALL
    SELECT grp, method_id, 1, head_run_id, head_compile_id FROM roots WHERE lacks_refusals
), successes AS (
    SELECT grp, method_id, side, site_id, site_exact, ordinal, parent_ordinal, callee_key,
           count(*) OVER (PARTITION BY grp, method_id, site_id) AS sides
    FROM compared_decisions d
    JOIN unrefused u ON u.compile_id = d.compile_id AND u.run_id = d.run_id
    WHERE outcome = 'inlined'
), lone AS (
    -- Where only successes are listed, a site has flipped if one side lacks it in a body that both have.
    SELECT s.*
    FROM successes s
    LEFT JOIN successes p ON p.grp = s.grp AND p.method_id = s.method_id AND p.side = s.side AND p.ordinal = s.parent_ordinal
    ANTI JOIN counted k ON k.grp = s.grp AND k.method_id = s.method_id AND k.callee_key = s.callee_key
    WHERE s.sides = 1 AND s.site_exact AND (s.parent_ordinal IS NULL OR p.sides = 2)
)
SELECT b.grp, b.method_id, b.is_tail_call, CASE WHEN b.outcome <> h.outcome THEN 'flipped' ELSE 'reason' END AS change,
       b.site_id, b.ordinal AS base_ordinal, h.ordinal AS head_ordinal,
       b.callee_key, b.outcome AS base_outcome, b.reason AS base_reason,
       h.outcome AS head_outcome, h.reason AS head_reason, 1 AS base_n, 1 AS head_n,
       CASE WHEN b.outcome <> h.outcome THEN 1 ELSE 0 END AS flips
FROM base b
JOIN head h ON h.site_id = b.site_id AND h.grp = b.grp AND h.is_tail_call = b.is_tail_call
LEFT JOIN counted k ON k.grp = b.grp AND k.method_id = b.method_id AND k.callee_key = b.callee_key
WHERE (b.outcome <> h.outcome OR b.reason IS DISTINCT FROM h.reason) AND (k.grp IS NULL OR b.is_tail_call)
UNION ALL
SELECT grp, method_id, false, 'flipped', site_id, CASE side WHEN 0 THEN ordinal END, CASE side WHEN 1 THEN ordinal END, callee_key,
       CASE side WHEN 0 THEN 'inlined' ELSE 'not inlined' END, NULL,
       CASE side WHEN 1 THEN 'inlined' ELSE 'not inlined' END, NULL, 1, 1, 1
FROM lone
UNION ALL
SELECT c.grp, c.method_id, false, CASE WHEN flips > 0 THEN 'flipped' WHEN has_moved THEN 'reason' ELSE 'count' END,
       NULL, NULL, NULL, c.callee_key, CASE WHEN base_n > 0 THEN outcome END, CASE WHEN base_n > 0 THEN reason END,
       CASE WHEN head_n > 0 THEN outcome END, CASE WHEN head_n > 0 THEN reason END, base_n, head_n,
       CASE WHEN row_number() OVER (PARTITION BY c.grp, c.method_id, c.callee_key ORDER BY outcome, reason NULLS LAST) = 1
            THEN cast(flips AS BIGINT) ELSE 0 END
FROM counts c
JOIN counted k ON k.grp = c.grp AND k.method_id = c.method_id AND k.callee_key = c.callee_key
WHERE base_n <> head_n
