-- Of two compilers, one may inline a receiver's method at a call that the other leaves, and names by its declared target.
-- Such sites have different ids, so they pair by their parent and offset. The row is of the inlined site.
WITH decided AS (
    SELECT t.grp, t.method_id, side, d.*
    FROM compared_trees t
    JOIN compared_groups g ON g.grp = t.grp
    JOIN compared_methods m ON m.grp = t.grp AND m.method_id = t.method_id
    JOIN compared_decisions d ON d.run_id = t.run_id AND d.compile_id = t.compile_id
    WHERE g.are_rivals AND is_typical AND decisions_differ AND site_exact
), placed AS (
    SELECT d.*, coalesce(p.site_id, 0) AS parent_id
    FROM decided d
    LEFT JOIN decided p ON p.grp = d.grp AND p.method_id = d.method_id AND p.side = d.side AND p.ordinal = d.parent_ordinal
), unpaired AS (
    -- A compiler that copies a loop has a call twice, and only the first has a counterpart.
    SELECT *
    FROM (SELECT *, min(side) OVER w = max(side) OVER w AS is_one_sided,
                 row_number() OVER (PARTITION BY grp, method_id, parent_id, call_offset, callee_key ORDER BY ordinal) AS nth
          FROM placed
          WINDOW w AS (PARTITION BY grp, method_id, parent_id, call_offset, callee_key)) p
    WHERE is_one_sided AND nth = 1
)
SELECT i.*, min_by(r.outcome, r.ordinal) AS other_outcome, min_by(coalesce(r.reason, ''), r.ordinal) AS other_reason
FROM (SELECT grp, method_id, side, callee_key, site_id, ordinal, caller_id, depth, parent_id, call_offset, callee_bytes, reason
      FROM unpaired
      WHERE outcome = 'inlined') i
JOIN unpaired r
  ON r.grp = i.grp AND r.method_id = i.method_id AND r.parent_id = i.parent_id AND r.call_offset = i.call_offset AND r.side <> i.side
WHERE r.outcome IN ('refused', 'called')
GROUP BY i.grp, i.method_id, i.side, i.callee_key, i.site_id, i.ordinal, i.caller_id, i.depth, i.parent_id, i.call_offset,
         i.callee_bytes, i.reason
