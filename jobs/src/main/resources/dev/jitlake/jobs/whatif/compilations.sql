-- The compilations of each run, in the order in which they began.
SELECT c.run_id, c.compile_id, c.method_id, m.identity, c.compiler, c.tier, c.regime, c.is_osr, c.bytecode_bytes, c.inline_count,
       c.code_bytes, c.jit_time_ns, c.time_source
FROM studied_compilations c
LEFT JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
WHERE c.inline_coverage = 'all' AND c.bytecode_bytes IS NOT NULL AND c.compiler IS NOT NULL
ORDER BY c.run_id, c.started_ns NULLS LAST, c.compile_id
