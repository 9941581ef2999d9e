-- param: per class|run
-- param: compiler text
-- Each compilation's terms and measures, group by group, with one of 50 buckets of classes. Per run there are no classes.
SELECT id, (256 * instr('123456789abcdef', substr(digest, 1, 1)) + 16 * instr('123456789abcdef', substr(digest, 2, 1))
               + instr('123456789abcdef', substr(digest, 3, 1))) % 50 AS bucket,
       bytecode_bytes, inlined_bytes, inline_count, refusal_count, intrinsic_count, is_osr, is_constructor,
       jit_time_ns, code_bytes, jfr_code_bytes
FROM (
    -- Nested classes and lambdas go with their outer class. md5 is the one hash that the engines share.
    SELECT g.id, c.*, m.method_name IN ('<init>', '.ctor') AS is_constructor,
           md5(concat_ws('.', m.namespace, split_part(split_part(coalesce(m.type_name, m.full_name), '$', 1), '+', 1))) AS digest
    FROM studied_compilations c
    JOIN (/* include groups */) g
      ON g.runtime IS NOT DISTINCT FROM c.runtime AND g.configuration IS NOT DISTINCT FROM c.configuration
     AND g.compiler IS NOT DISTINCT FROM c.compiler AND g.tier IS NOT DISTINCT FROM c.tier
     AND g.tier_name IS NOT DISTINCT FROM c.tier_name AND g.regime IS NOT DISTINCT FROM c.regime
     AND g.instrumentation IS NOT DISTINCT FROM c.instrumentation AND g.time_source IS NOT DISTINCT FROM c.time_source
     AND g.run_id IS NOT DISTINCT FROM CASE WHEN :per = 'run' THEN c.run_id END
    LEFT JOIN (SELECT * FROM methods WHERE :per = 'class') m ON m.run_id = c.run_id AND m.method_id = c.method_id
    WHERE c.bytecode_bytes > 0 AND (:compiler = '' OR c.compiler = :compiler)
) classed
ORDER BY id
