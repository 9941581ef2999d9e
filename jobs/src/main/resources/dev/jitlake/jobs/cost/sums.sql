-- param: per class|run
-- notes: sizes log-times remote-times
-- empty: Ingest a trace that has code sizes or JIT times.
-- The sums of products that least squares needs, for each series, form and one of 50 buckets of classes. Their number
-- does not grow with the corpus. x0 to x7 are the constants of Term, in order. Per run, they are of the form `relative` alone.
WITH classed AS (
    -- Nested classes and lambdas go with their outer class. md5 is the one hash that the engines share.
    SELECT c.*,
           md5(concat_ws('.', m.namespace, split_part(split_part(coalesce(m.type_name, m.full_name), '$', 1), '+', 1))) AS digest,
           CASE WHEN m.method_name IN ('<init>', '.ctor') THEN 1e0 ELSE 0e0 END AS constructs
    FROM studied_compilations c
    LEFT JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
    WHERE c.bytecode_bytes > 0
), measured AS (
    SELECT c.runtime, c.configuration, c.compiler, c.tier, c.tier_name, c.regime, k.measure,
           CASE WHEN :per = 'run' THEN c.run_id END AS run_id,
           CASE WHEN k.measure = 'jit_time_ns' THEN c.instrumentation END AS instrumentation,
           CASE WHEN k.measure = 'jit_time_ns' THEN c.time_source END AS time_source,
           CAST(CASE k.measure WHEN 'jit_time_ns' THEN c.jit_time_ns WHEN 'code_bytes' THEN c.code_bytes
                               ELSE CASE WHEN c.code_bytes IS NULL THEN c.jfr_code_bytes END END AS DOUBLE) AS cost,
           (256 * instr('123456789abcdef', substr(digest, 1, 1)) + 16 * instr('123456789abcdef', substr(digest, 2, 1))
               + instr('123456789abcdef', substr(digest, 3, 1))) % CASE WHEN :per = 'run' THEN 1 ELSE 50 END AS bucket,
           c.inlined_bytes IS NOT NULL AND c.inline_count IS NOT NULL AS has_tree, c.refusal_count, c.intrinsic_count,
           CAST(c.bytecode_bytes AS DOUBLE) AS root, CAST(coalesce(c.inlined_bytes, 0) AS DOUBLE) AS inlined,
           CAST(coalesce(c.inline_count, 0) AS DOUBLE) AS inline_count, CASE WHEN c.is_osr THEN 1e0 ELSE 0e0 END AS osr,
           constructs
    FROM classed c
    CROSS JOIN (VALUES ('jit_time_ns'), ('code_bytes'), ('jfr_code_bytes')) k(measure)
), formed AS (
    -- `relative` divides each row by its size, so that a few giant methods do not set the prices of all.
    SELECT m.*, f.form, f.form = 'log' AS is_log,
           CASE WHEN f.form = 'relative' THEN 1 / (20 + root + inlined) ELSE 1e0 END AS scale,
           CASE WHEN compiler = 'ryujit' AND measure = 'code_bytes' THEN 13.12e0 + 2.28e0 * root
                WHEN compiler = 'ryujit' THEN 1000 * greatest(1, 60 + 3 * root + 2 * inlined - 14 * inline_count) END AS estimate
    FROM measured m
    CROSS JOIN (VALUES ('log'), ('linear'), ('relative')) f(form)
    WHERE (cost > 0 OR (cost = 0 AND time_source = 'log')) AND (:per = 'class' OR f.form = 'relative')
), terms AS (
    SELECT *, scale AS x0,
           CASE WHEN is_log THEN ln(root) ELSE scale * root END AS x1,
           CASE WHEN is_log THEN ln(root + inlined) ELSE scale * inlined END AS x2,
           CASE WHEN is_log THEN ln(1 + inline_count) ELSE scale * inline_count END AS x3,
           CASE WHEN is_log THEN ln(1 + coalesce(refusal_count, 0)) ELSE scale * coalesce(refusal_count, 0) END AS x4,
           CASE WHEN is_log THEN ln(1 + coalesce(intrinsic_count, 0)) ELSE scale * coalesce(intrinsic_count, 0) END AS x5,
           scale * osr AS x6, CASE WHEN is_log THEN constructs ELSE 0e0 END AS x7,
           CASE WHEN is_log THEN ln(greatest(cost, 1)) ELSE scale * cost END AS y,
           CASE WHEN is_log THEN ln(greatest(cost, 1) / estimate) ELSE cost - estimate END AS miss
    FROM formed
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, measure, has_tree, form, bucket, run_id,
       count(*) AS n, count(refusal_count) AS n_refusals, count(intrinsic_count) AS n_intrinsics,
       sum(miss * miss) AS estimate_error,
       sum(x0 * x0) AS x0_x0, sum(x0 * x1) AS x0_x1, sum(x0 * x2) AS x0_x2, sum(x0 * x3) AS x0_x3, sum(x0 * x4) AS x0_x4,
           sum(x0 * x5) AS x0_x5, sum(x0 * x6) AS x0_x6, sum(x0 * x7) AS x0_x7, sum(x0 * y) AS x0_y,
       sum(x1 * x1) AS x1_x1, sum(x1 * x2) AS x1_x2, sum(x1 * x3) AS x1_x3, sum(x1 * x4) AS x1_x4, sum(x1 * x5) AS x1_x5,
           sum(x1 * x6) AS x1_x6, sum(x1 * x7) AS x1_x7, sum(x1 * y) AS x1_y,
       sum(x2 * x2) AS x2_x2, sum(x2 * x3) AS x2_x3, sum(x2 * x4) AS x2_x4, sum(x2 * x5) AS x2_x5, sum(x2 * x6) AS x2_x6,
           sum(x2 * x7) AS x2_x7, sum(x2 * y) AS x2_y,
       sum(x3 * x3) AS x3_x3, sum(x3 * x4) AS x3_x4, sum(x3 * x5) AS x3_x5, sum(x3 * x6) AS x3_x6, sum(x3 * x7) AS x3_x7,
           sum(x3 * y) AS x3_y,
       sum(x4 * x4) AS x4_x4, sum(x4 * x5) AS x4_x5, sum(x4 * x6) AS x4_x6, sum(x4 * x7) AS x4_x7, sum(x4 * y) AS x4_y,
       sum(x5 * x5) AS x5_x5, sum(x5 * x6) AS x5_x6, sum(x5 * x7) AS x5_x7, sum(x5 * y) AS x5_y,
       sum(x6 * x6) AS x6_x6, sum(x6 * x7) AS x6_x7, sum(x6 * y) AS x6_y,
       sum(x7 * x7) AS x7_x7, sum(x7 * y) AS x7_y,
       sum(y * y) AS y_y
FROM terms
WHERE bucket IS NOT NULL
GROUP BY ALL
ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST, measure DESC,
         instrumentation NULLS LAST, time_source NULLS LAST, has_tree, form, bucket, run_id NULLS LAST
