-- The rows of `studied_inlines`, with names and what else the inliner could see.
-- column: root -- The `full_name` of the method that was compiled.
-- column: callee -- The `full_name` of the method called. NULL if the runtime does not name it.
-- column: root_bytes -- Bytecode or IL length of the root alone.
-- column: calls_per_100 -- Executions of the whole site for each 100 invocations of the caller. NULL without a profile.
-- column: is_recursive -- True if the callee is the caller or the root.
-- column: is_constructor -- True if the callee is a constructor.
-- column: is_force_inline -- Whether the callee asks to be inlined. Only for .NET traces, since elsewhere the verdict itself
--   gives it away.
-- column: fold -- From 0 to 4, and equal for all roots of one outer class: for holding data out of a model.
SELECT i.*, r.full_name AS root, m.full_name AS callee, c.bytecode_bytes AS root_bytes, c.is_osr,
       CAST(floor(100e0 * coalesce(i.site_count, i.call_count) / nullif(i.caller_count, 0)) AS BIGINT) AS calls_per_100,
       i.callee_id = c.method_id OR i.callee_id = coalesce(i.caller_id, c.method_id) AS is_recursive,
       m.method_name IN ('<init>', '.ctor') AS is_constructor,
       CASE WHEN i.time_source = 'nettrace' THEN m.is_force_inline END AS is_force_inline,
       coalesce(r.fold, 0) AS fold
FROM studied_inlines i
JOIN compilations c ON c.run_id = i.run_id AND c.compile_id = i.compile_id
LEFT JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
LEFT JOIN (
    SELECT run_id, method_id, full_name,
           (16 * instr('123456789abcdef', substr(digest, 1, 1)) + instr('123456789abcdef', substr(digest, 2, 1))) % 5 AS fold
    FROM (SELECT *, md5(concat_ws('.', namespace, split_part(split_part(coalesce(type_name, full_name), '$', 1), '+', 1))) AS digest
          FROM methods) d
) r ON r.run_id = c.run_id AND r.method_id = c.method_id
