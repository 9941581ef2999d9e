-- Common table expressions that end in `named`: the compilations that :pattern, :compiler, :tier, :regime and :compile_id choose.
matching AS (
    SELECT c.*, k.configuration, k.program, method LIKE :pattern ESCAPE '!' AS is_whole_name
    FROM compilations_named c
    JOIN run_configurations k ON k.run_id = c.run_id
    WHERE status IN ('ok', 'failed', 'unfinished')
      AND /* include has-name */
      AND (:compiler = '' OR compiler = :compiler) AND (:tier < 0 OR tier = :tier)
      AND (:compile_id < 0 OR compile_id = :compile_id)
      AND (:regime IN ('all', regime) OR (:regime = 'auto' AND (regime IS DISTINCT FROM 'recorder' OR :compile_id >= 0)))
), named AS (
    SELECT *, /* include height */ AS height
    FROM matching
    WHERE is_whole_name OR NOT EXISTS (SELECT 1 FROM matching WHERE is_whole_name)
)
