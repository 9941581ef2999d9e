WITH roots AS (
    SELECT concat_ws(', ', c.runtime || ' ' || compiler, coalesce(tier_name, 'tier ' || tier), regime, configuration) AS title,
           count(*) AS roots, count(*) FILTER (WHERE NOT is_natural_size) AS unnatural_roots,
           cast(sum(inlines_left_out) AS BIGINT) AS left_out, cast(coalesce(sum(steps), 0) AS BIGINT) AS steps,
           cast(coalesce(sum(unmeasured), 0) AS BIGINT) AS unmeasured
    FROM step_roots r
    JOIN compilations_named c ON c.run_id = r.run_id AND c.compile_id = r.compile_id
    JOIN run_configurations k ON k.run_id = r.run_id
    LEFT JOIN (SELECT run_id, compile_id, count(*) AS steps, count(*) FILTER (WHERE status <> 'measured') AS unmeasured
               FROM inline_steps GROUP BY run_id, compile_id) s ON s.run_id = r.run_id AND s.compile_id = r.compile_id
    GROUP BY c.runtime, configuration, compiler, tier, tier_name, regime
)
SELECT title || ': ' || concat_ws('; ',
           CASE WHEN unnatural_roots > 0 THEN 'the whole tree missed the natural size in ' || unnatural_roots || ' of ' || roots
                                              || ' roots, whose inlines are counted (is_natural_size)' END,
           CASE WHEN unmeasured > 0 THEN unmeasured || ' of ' || steps || ' steps measured nothing (inline_steps.status)' END,
           CASE WHEN left_out > 0 THEN 'the limit on a root left out ' || left_out || ' of ' || (steps + left_out) || ' inlines' END)
       || '.' AS note, roots, unnatural_roots, unmeasured, left_out
FROM roots
WHERE unnatural_roots + unmeasured + left_out > 0
ORDER BY note
