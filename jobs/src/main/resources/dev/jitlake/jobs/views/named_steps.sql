-- The rows of `inline_steps`, of any status, with the methods' names and the facts of the site, the compilation and the run.
-- column: target -- The run's label `target`: the library or program.
-- column: root -- The `full_name` of the method that was compiled.
-- column: callee -- The `full_name` of the method that the step inlines.
-- column: root_bytes -- Bytecode or IL length of the root alone.
SELECT s.*, c.runtime, k.configuration, c.compiler, c.tier, c.tier_name, c.regime, c.labels['target'] AS target,
       c.method AS root, m.full_name AS callee, c.bytecode_bytes AS root_bytes, i.tree_bytes_before, i.depth,
       r.is_natural_size
FROM inline_steps s
JOIN step_roots r ON r.run_id = s.run_id AND r.compile_id = s.compile_id
JOIN inlines i ON i.run_id = s.run_id AND i.compile_id = s.compile_id AND i.ordinal = s.ordinal
JOIN compilations_named c ON c.run_id = s.run_id AND c.compile_id = s.compile_id
JOIN run_configurations k ON k.run_id = s.run_id
LEFT JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
