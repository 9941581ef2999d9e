-- The rows of `studied_inlines`, with the names `root` and `callee` and what else the inliner could see: `root_bytes`,
-- `is_osr`, `calls_per_100` (calls for each 100 invocations of the caller), `is_recursive` (the callee is the caller or the
-- root), `is_constructor` and `is_force_inline`. The last is only for .NET traces, since elsewhere the verdict itself gives it
-- away. `fold`, from 0 to 4, is equal for all roots of one outer class.
SELECT i.*, r.full_name AS root, m.full_name AS callee, c.bytecode_bytes AS root_bytes, c.is_osr,
       CAST(floor(100e0 * i.call_count / nullif(i.caller_count, 0)) AS BIGINT) AS calls_per_100,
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
