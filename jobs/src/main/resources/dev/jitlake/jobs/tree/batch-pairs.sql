-- For each of wanted_methods, its compilation on each side of each cell of a comparison, with a row for each call that moved.
WITH named AS (
    SELECT * FROM compilations_named WHERE method IN (SELECT name FROM wanted_methods)
), /* include typical */, ranked AS (
    SELECT cast(w.id AS INT) AS id, g.cell, t.*, dense_rank() OVER (PARTITION BY w.id, g.cell ORDER BY is_paired_by_name, t.grp, pair_id) AS choice
    FROM wanted_methods w
    JOIN typical t ON t.method = w.name AND w.signature IN ('', t.signature) AND t.runtime = w.runtime
    JOIN compared_groups g ON g.grp = t.grp AND w.program IN ('', g.program)
     AND concat_ws('|', g.compiler, cast(g.tier AS STRING), g.tier_name, g.regime) = w.group_key
)
SELECT /* cell */ id, r.run_id, r.compile_id, r.side, alike, told_by, is_paired_by_name, ordinal, base_offset
FROM ranked r
LEFT JOIN compared_moved_trees v ON v.grp = r.grp AND v.run_id = r.run_id AND v.compile_id = r.compile_id AND base_offset <> call_offset
WHERE choice = 1
ORDER BY id, r.side
