-- The exact inline sites of both sides, in the trees in which a call has moved. `base_offset` is where a call is on the base.
WITH placed AS (
    SELECT t.grp, t.method_id, side, d.run_id, d.compile_id, ordinal, coalesce(parent_ordinal, 0) AS parent, site_id, d.callee_key,
           call_offset, coalesce(v.base_offset, call_offset) AS base_offset
    FROM compared_trees t
    JOIN compared_methods m ON m.grp = t.grp AND m.method_id = t.method_id
    JOIN compared_groups g ON g.grp = t.grp
    JOIN compared_decisions d ON d.run_id = t.run_id AND d.compile_id = t.compile_id
    LEFT JOIN (SELECT *, 1 AS head FROM compared_moves) v
      ON v.head = side AND v.cell = g.cell AND v.program = coalesce(g.program, '') AND v.caller_id = d.caller_id
     AND v.callee_key = d.callee_key AND v.head_offset = d.call_offset
    WHERE is_typical AND digests_differ AND site_exact AND NOT is_tail_call
)
SELECT p.*, row_number() OVER (PARTITION BY p.grp, p.method_id, side, parent, callee_key, call_offset ORDER BY ordinal) AS occurrence
FROM placed p
SEMI JOIN (SELECT grp, method_id FROM placed WHERE base_offset <> call_offset) m ON m.grp = p.grp AND m.method_id = p.method_id
