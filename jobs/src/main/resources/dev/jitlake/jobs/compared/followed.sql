-- A `site_id` hashes the offsets on the way from the root, so a move changes it for all that lies below. This walks both
-- trees down together, and gives each site of the head the id that it has on the base, or else one that the base lacks.
WITH RECURSIVE pairs(grp, method_id, base_ordinal, head_ordinal, site_id) AS (
    SELECT DISTINCT grp, method_id, 0, 0, cast(0 AS BIGINT) FROM compared_moved_trees
    UNION ALL
    SELECT p.grp, p.method_id, b.ordinal, h.ordinal, b.site_id
    FROM pairs p
    JOIN compared_moved_trees b ON b.side = 0 AND b.grp = p.grp AND b.method_id = p.method_id AND b.parent = p.base_ordinal
    JOIN compared_moved_trees h ON h.side = 1 AND h.grp = p.grp AND h.method_id = p.method_id AND h.parent = p.head_ordinal
     AND h.callee_key = b.callee_key AND h.base_offset = b.base_offset AND h.occurrence = b.occurrence
)
SELECT h.run_id, h.compile_id, h.grp, h.ordinal, coalesce(p.site_id, -1 - h.site_id) AS base_site_id
FROM compared_moved_trees h
LEFT JOIN pairs p ON p.grp = h.grp AND p.method_id = h.method_id AND p.head_ordinal = h.ordinal
WHERE side = 1
