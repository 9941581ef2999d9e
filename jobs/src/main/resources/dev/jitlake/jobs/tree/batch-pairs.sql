-- For each of wanted_methods, its compilation on each side of a comparison.
WITH named AS (
    SELECT * FROM compilations_named WHERE md5(method) IN (SELECT name_md5 FROM wanted_methods)
), /* include typical */, ranked AS (
    SELECT w.id, t.*, dense_rank() OVER (PARTITION BY w.id ORDER BY is_paired_by_name, grp, pair_id) AS choice
    FROM wanted_methods w
    JOIN typical t ON md5(t.method) = w.name_md5 AND w.signature_md5 IN ('', md5(t.signature)) AND t.runtime = w.runtime
     AND concat_ws('|', compiler, cast(tier AS STRING), tier_name, regime) = w.group_key
)
SELECT id, 'compared' AS relation, run_id, compile_id, side, alike, told_by, is_paired_by_name
FROM ranked
WHERE choice = 1
ORDER BY id, side
