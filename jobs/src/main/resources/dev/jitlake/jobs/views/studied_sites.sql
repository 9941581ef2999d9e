-- The rows of `studied_inlines`, with names and what else the inliner could see.
-- column: is_rated -- As in `studied_inlines`.
-- column: root -- The `full_name` of the method that was compiled.
-- column: callee -- The `full_name` of the method called. NULL if the runtime does not name it.
-- column: root_bytes -- Bytecode or IL length of the root alone.
-- column: calls_per_100 -- Executions of the whole site for each 100 invocations of the caller. NULL without a profile.
-- column: is_recursive -- True if the callee is the caller or the root.
-- column: is_constructor -- True if the callee is a constructor.
-- column: is_force_inline -- Whether the callee asks to be inlined. Only for .NET traces, since elsewhere the verdict itself
--   gives it away.
-- column: fold -- From 0 to 4, and equal for all roots of one outer class: for holding data out of a model.
-- column: root_code_bytes -- The `code_bytes` of the whole compilation.
-- column: root_jit_time_ns -- The `jit_time_ns` of the whole compilation.
SELECT i.*, c.runtime, c.configuration, c.instrumentation, c.compiler, c.tier, c.tier_name, c.regime, c.time_source, c.inline_coverage,
       c.inline_coverage = 'all' AND i.outcome IN ('inlined', 'refused') AND i.reason_class IS DISTINCT FROM 'not direct' AS is_rated,
       c.root, m.full_name AS callee, c.bytecode_bytes AS root_bytes, c.is_osr,
       CAST(floor(100e0 * coalesce(i.site_count, i.call_count) / nullif(i.caller_count, 0)) AS BIGINT) AS calls_per_100,
       i.callee_id = c.method_id OR i.callee_id = coalesce(i.caller_id, c.method_id) AS is_recursive,
       m.method_name IN ('<init>', '.ctor') AS is_constructor,
       CASE WHEN c.time_source = 'nettrace' THEN m.is_force_inline END AS is_force_inline,
       c.fold, c.code_bytes AS root_code_bytes, c.jit_time_ns AS root_jit_time_ns
-- It names the callees before it joins the compilations, and so cannot build on `studied_inlines`: DuckDB takes that
-- view for small, and would hold all its rows to look up the methods.
FROM inlines i
LEFT JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
JOIN (
    SELECT *, coalesce((16 * instr('123456789abcdef', substr(digest, 1, 1)) + instr('123456789abcdef', substr(digest, 2, 1))) % 5, 0) AS fold
    FROM (SELECT c.*, r.full_name AS root,
                 CASE WHEN r.method_id IS NOT NULL
                      THEN md5(concat_ws('.', r.namespace, split_part(split_part(coalesce(r.type_name, r.full_name), '$', 1), '+', 1))) END AS digest
          FROM studied_compilations c
          LEFT JOIN methods r ON r.run_id = c.run_id AND r.method_id = c.method_id) d
) c ON c.run_id = i.run_id AND c.compile_id = i.compile_id
