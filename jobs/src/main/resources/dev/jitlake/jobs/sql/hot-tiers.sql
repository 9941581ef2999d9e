-- question: Which hot methods ran below the top tier, and why?
-- about: A CPU sample counts for the method whose code ran, so a method that was only ever inlined counts with its root.
--   The `cpu_samples` are `interpreted`, `c1`, `top_tier` (4) or `unknown` (compiled, in code that the trace lacks); the tier is
--   inferred from the code that was in use then. Rows rank by `below_top_share`: interpreted and C1, of the `n_cpu` samples
--   of one program in one configuration. `why` is NULL where the trace cannot tell. `include` and `exclude` leave the shares
--   as they are. See [the manual](compiled-code.md#hot-code-below-the-top-tier).
-- param: top count = 20 -- Rows for each program and configuration; 0 gives all.
-- shows: method+below_top_share+cpu_samples, why, highest_tier, interpreted+c1+top_tier+unknown
-- groups: n_cpu
-- optional: configuration program forced_compiler sampler
-- notes: stackless
-- empty: No sample is known to be below the top tier, or there are none: that takes JFR, as with datasets/jit.jfc. .NET's
--   samples have no frame type. Lakes of earlier releases need 'ingest --refresh'.
WITH sampled AS (
    SELECT f.run_id, f.kind, f.root_id, sum(weight) AS samples,
           sum(CASE WHEN frame_type = 'interpreted' THEN weight ELSE 0 END) AS interpreted,
           sum(CASE WHEN compiler = 'c1' THEN weight ELSE 0 END) AS c1,
           sum(CASE WHEN tier = 4 THEN weight ELSE 0 END) AS top_tier,
           sum(CASE WHEN frame_type = 'native' THEN weight ELSE 0 END) AS in_native
    FROM frame_samples f
    JOIN run_samplers p ON p.run_id = f.run_id AND p.sampler = f.kind
    GROUP BY f.run_id, f.kind, f.root_id
), compiled AS (
    SELECT run_id, method_id, max(CASE WHEN status = 'ok' THEN tier END) AS highest_tier,
           max_by(tier, compile_id) FILTER (WHERE status = 'ok') AS last_tier,
           count(*) FILTER (WHERE fate IN ('trap', 'invalidated') AND tier = 4) AS discards,
           max(CASE WHEN status = 'failed' AND tier = 4 THEN failure_reason END) AS failure_reason
    FROM compilations
    GROUP BY run_id, method_id
), per_method AS (
    SELECT k.forced_compiler, k.configuration, k.program_id, k.program, s.kind, m.full_name AS method, m.signature,
           o.run_id IS NULL AND s.root_id IS NOT NULL AS is_chosen,
           sum(samples) AS samples, sum(interpreted) AS interpreted, sum(c1) AS c1, sum(top_tier) AS top_tier,
           sum(in_native) AS in_native, max(highest_tier) AS highest_tier, max(last_tier) AS last_tier, max(discards) AS discards,
           max(failure_reason) AS failure_reason, max(m.bytecode_bytes) AS bytecode_bytes,
           -- Only a whole log proves that a compile never happened: a recording starts after the VM.
           bool_and(r.complete AND r.instrumentation LIKE 'log%') AS has_all
    FROM sampled s
    JOIN runs r ON r.run_id = s.run_id
    JOIN run_configurations k ON k.run_id = s.run_id
    LEFT JOIN compiled c ON c.run_id = s.run_id AND c.method_id = s.root_id
    LEFT JOIN methods m ON m.run_id = s.run_id AND m.method_id = s.root_id
    LEFT JOIN left_out_methods o ON o.run_id = s.run_id AND o.method_id = s.root_id
    GROUP BY k.forced_compiler, k.configuration, k.program_id, k.program, s.kind, m.full_name, m.signature,
             o.run_id IS NULL AND s.root_id IS NOT NULL
), ranked AS (
    SELECT *, sum(samples) OVER (PARTITION BY forced_compiler, configuration, program_id, kind) AS n_cpu,
           row_number() OVER (PARTITION BY forced_compiler, configuration, program_id, kind, is_chosen
                              ORDER BY interpreted + c1 DESC, samples DESC, method NULLS LAST, signature NULLS LAST) AS place
    FROM per_method
)
SELECT forced_compiler, configuration, program, place, method, (interpreted + c1) / n_cpu AS below_top_share,
       cast(samples AS BIGINT) AS cpu_samples, cast(interpreted AS BIGINT) AS interpreted, cast(c1 AS BIGINT) AS c1,
       cast(top_tier AS BIGINT) AS top_tier, cast(samples - interpreted - c1 - top_tier - in_native AS BIGINT) AS unknown, highest_tier,
       CASE WHEN highest_tier = 4 AND discards > 0 THEN 'deoptimized'
            WHEN highest_tier = 4 THEN 'reached tier 4'
            WHEN failure_reason IS NOT NULL THEN 'tier 4 failed'
            WHEN last_tier = 1 THEN 'stopped at tier 1'
            WHEN highest_tier IS NULL AND bytecode_bytes > 8000 AND interpreted = samples THEN 'too large to compile'
            WHEN has_all AND highest_tier IS NULL THEN 'never compiled'
            WHEN has_all THEN 'never reached tier 4' END AS why,
       failure_reason, cast(n_cpu AS BIGINT) AS n_cpu, signature, nullif(kind, 'cpu') AS sampler
FROM ranked
WHERE is_chosen AND interpreted + c1 > 0 AND (:top = 0 OR place <= :top)
ORDER BY forced_compiler NULLS FIRST, program_id, configuration NULLS FIRST, kind, place
