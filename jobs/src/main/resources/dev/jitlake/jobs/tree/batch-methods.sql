-- For each of wanted_methods, the compilation that shows it best: its own in the wanted group, one there that inlines
-- it, its own in another group, or else one that calls it.
WITH asked AS (
    SELECT w.id, w.runtime, w.group_key, m.run_id, m.method_id
    FROM wanted_methods w
    JOIN methods m ON md5(m.full_name) = w.name_md5 AND w.signature_md5 IN ('', md5(m.signature))
    JOIN run_configurations k ON k.run_id = m.run_id AND w.program_md5 IN ('', md5(k.program_id))
), compiled AS (
    SELECT c.run_id, compile_id, method_id, runtime, regime, is_osr, inline_coverage, is_censored,
           concat_ws('|', compiler, cast(tier AS STRING), tier_name, regime) AS group_key,
           inline_count + refusal_count AS decisions,
           /* include height */ AS height
    FROM compilations c
    JOIN runs r ON r.run_id = c.run_id
    WHERE status = 'ok' AND regime IS DISTINCT FROM 'recorder'
), candidates AS (
    SELECT a.id, CASE WHEN a.group_key IN ('', c.group_key) THEN 1 ELSE 3 END AS merit, c.*
    FROM asked a
    JOIN compiled c ON c.run_id = a.run_id AND c.method_id = a.method_id AND c.runtime = a.runtime
    UNION ALL
    SELECT a.id, CASE WHEN i.outcome = 'inlined' THEN 2 ELSE 4 END, c.*
    FROM asked a
    JOIN inlines i ON i.run_id = a.run_id AND i.callee_id = a.method_id
    JOIN compiled c ON c.run_id = i.run_id AND c.compile_id = i.compile_id AND c.runtime = a.runtime
    WHERE a.group_key IN ('', c.group_key)
), ranked AS (
    -- Of others' trees the smallest is the easiest to read, and of a method's own the last is what ran in the end.
    SELECT *, row_number() OVER (
        PARTITION BY id
        ORDER BY merit, coalesce(is_censored, false), inline_coverage = 'none', regime = 'forced' NULLS LAST,
                 height DESC NULLS LAST, is_osr, CASE WHEN merit IN (2, 4) THEN decisions END NULLS LAST, run_id,
                 compile_id DESC) AS choice
    FROM candidates
)
SELECT id, CASE merit WHEN 2 THEN 'inlined' WHEN 4 THEN 'called' ELSE 'own' END AS relation, run_id, compile_id
FROM ranked
WHERE choice = 1
