-- param: compiler text
-- A compiler's compilations in each run, which is a set of its own, in the order in which they began.
SELECT s.run_set, c.started_ns, c.compile_id, c.method_id, m.identity = 'exact' AS is_exact, c.tier, c.regime, c.is_osr, c.bytecode_bytes,
       c.inline_count, c.code_bytes, c.jit_time_ns, c.time_source, c.parse_nodes, o.run_id IS NULL AS is_chosen
FROM studied_compilations c
JOIN run_sets s ON s.run_id = c.run_id
LEFT JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
LEFT JOIN left_out_methods o ON o.run_id = c.run_id AND o.method_id = c.method_id
WHERE c.inline_coverage = 'all' AND c.bytecode_bytes IS NOT NULL AND c.compiler = :compiler
ORDER BY s.run_set, c.started_ns NULLS LAST, c.compile_id
