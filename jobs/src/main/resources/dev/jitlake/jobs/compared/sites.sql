-- One row for each decision that differs between the typical compilations. An exact site pairs with the one in its place. If
-- any of a callee's sites in a root is inexact, all of them pair by verdict instead, and have no `site_id`: equal verdicts
-- first, then equal outcomes, then the rest. One that is left over has the change `count`. Two compilers share no
-- reasons, so between them only an inline against a call counts.
WITH decided AS (
    SELECT t.grp, t.method_id, side, lacks_refusals, d.*, coalesce(f.base_site_id, d.site_id) AS place,
           NOT is_tail_call AND NOT bool_and(site_exact) OVER (PARTITION BY t.grp, t.method_id, callee_key) AS is_counted
    FROM compared_trees t
    JOIN compared_methods m ON m.grp = t.grp AND m.method_id = t.method_id
    JOIN compared_decisions d ON d.run_id = t.run_id AND d.compile_id = t.compile_id
    LEFT JOIN compared_followed f
      ON f.grp = t.grp AND f.run_id = d.run_id AND f.compile_id = d.compile_id AND f.ordinal = d.ordinal AND NOT is_tail_call
    WHERE is_typical AND decisions_differ IS NOT NULL AND digests_differ
), successes AS (
    SELECT *, count(*) OVER (PARTITION BY grp, method_id, place) AS sides FROM decided WHERE lacks_refusals AND outcome = 'inlined'
), lone AS (
    -- Where only successes are listed, a site has flipped if one side lacks it in a body that both have.
    SELECT s.*
    FROM successes s
    LEFT JOIN successes p ON p.grp = s.grp AND p.method_id = s.method_id AND p.side = s.side AND p.ordinal = s.parent_ordinal
    WHERE s.sides = 1 AND NOT s.is_counted AND (s.parent_ordinal IS NULL OR p.sides = 2)
), counted AS (
    SELECT grp, method_id, callee_key, side, outcome, reason,
           max(CASE side WHEN 0 THEN callee_bytes END) OVER w AS base_bytes, max(CASE side WHEN 1 THEN callee_bytes END) OVER w AS head_bytes,
           row_number() OVER (PARTITION BY grp, method_id, callee_key, side, outcome, reason ORDER BY ordinal) AS nth
    FROM decided
    WHERE is_counted
    WINDOW w AS (PARTITION BY grp, method_id, callee_key)
), surplus AS (
    SELECT *, row_number() OVER (PARTITION BY grp, method_id, callee_key, side, outcome ORDER BY reason NULLS LAST) AS nth_of_outcome
    FROM (SELECT *, count(*) OVER (PARTITION BY grp, method_id, callee_key, outcome, reason, nth) AS sides FROM counted) c
    WHERE sides = 1
), paired AS (
    SELECT *, row_number() OVER (PARTITION BY grp, method_id, callee_key, side, kept ORDER BY outcome, reason NULLS LAST) AS pair
    FROM (SELECT *, CASE WHEN count(*) OVER (PARTITION BY grp, method_id, callee_key, outcome, nth_of_outcome) = 2 THEN outcome END AS kept
          FROM surplus) s
), changes AS (
    SELECT b.grp, b.method_id, b.is_tail_call, b.callee_key, b.site_id, b.ordinal, b.caller_id, b.depth,
           b.call_offset AS base_call_offset, h.call_offset AS head_call_offset, b.callee_bytes AS base_callee_bytes,
           h.callee_bytes AS head_callee_bytes, b.outcome AS base_outcome, h.outcome AS head_outcome,
           b.reason AS base_reason, h.reason AS head_reason
    FROM (SELECT * FROM decided WHERE side = 0 AND NOT is_counted) b
    JOIN (SELECT * FROM decided WHERE side = 1 AND NOT is_counted) h
      ON h.place = b.place AND h.grp = b.grp AND h.method_id = b.method_id AND h.is_tail_call = b.is_tail_call
    WHERE b.outcome <> h.outcome OR b.reason IS DISTINCT FROM h.reason
    UNION ALL
    SELECT grp, method_id, false, callee_key, site_id, ordinal, caller_id, depth,
           CASE side WHEN 0 THEN call_offset END, CASE side WHEN 1 THEN call_offset END,
           CASE side WHEN 0 THEN callee_bytes END, CASE side WHEN 1 THEN callee_bytes END,
           CASE side WHEN 0 THEN 'inlined' ELSE 'not inlined' END, CASE side WHEN 1 THEN 'inlined' ELSE 'not inlined' END, NULL, NULL
    FROM lone
    UNION ALL
    SELECT grp, method_id, false, callee_key, NULL, NULL, NULL, NULL, NULL, NULL, max(base_bytes), max(head_bytes),
           max(outcome) FILTER (WHERE side = 0), max(outcome) FILTER (WHERE side = 1),
           max(reason) FILTER (WHERE side = 0), max(reason) FILTER (WHERE side = 1)
    FROM paired
    GROUP BY grp, method_id, callee_key, kept, pair
    UNION ALL
    SELECT grp, method_id, false, callee_key, site_id, ordinal, caller_id, depth, call_offset, call_offset,
           CASE side WHEN 0 THEN callee_bytes END, CASE side WHEN 1 THEN callee_bytes END,
           CASE side WHEN 0 THEN 'inlined' ELSE other_outcome END, CASE side WHEN 1 THEN 'inlined' ELSE other_outcome END,
           CASE side WHEN 0 THEN reason ELSE nullif(other_reason, '') END, CASE side WHEN 1 THEN reason ELSE nullif(other_reason, '') END
    FROM compared_arms
)
SELECT c.*, CASE WHEN base_outcome <> head_outcome THEN 'flipped' WHEN base_outcome = head_outcome THEN 'reason' ELSE 'count' END AS change,
       CASE WHEN base_outcome <> head_outcome THEN 1 ELSE 0 END AS flips
FROM changes c
JOIN compared_groups g ON g.grp = c.grp
WHERE NOT are_rivals
   OR (base_outcome = 'inlined' AND head_outcome IN ('refused', 'called'))
   OR (head_outcome = 'inlined' AND base_outcome IN ('refused', 'called'))
