-- question: How much of the CPU time ran interpreted, and how much in each tier?
-- about: The CPU samples of one program in one configuration, by the type of the innermost frame. A frame has no tier, so
--   `compiler` and `tier` are inferred from the code that was in use then, and NULL where the trace lacks it. With `include`
--   or `exclude`, shares are of the chosen methods. See [the manual](compiled-code.md#hot-code-below-the-top-tier).
-- shows: frame_type+compiler+tier+cpu_share+cpu_samples
-- groups: n_cpu
-- optional: configuration program forced_compiler sampler
-- notes: stackless
-- empty: That takes a JFR recording with CPU samples, as with datasets/jit.jfc. .NET's samples have no frame type.
--   Lakes of earlier releases need 'ingest --refresh'.
SELECT k.forced_compiler, k.configuration, k.program, f.frame_type, f.compiler, f.tier, cast(sum(f.weight) AS BIGINT) AS cpu_samples,
       sum(f.weight) / sum(sum(f.weight)) OVER (PARTITION BY k.forced_compiler, k.configuration, k.program_id, f.kind) AS cpu_share,
       cast(sum(sum(f.weight)) OVER (PARTITION BY k.forced_compiler, k.configuration, k.program_id, f.kind) AS BIGINT) AS n_cpu,
       nullif(f.kind, 'cpu') AS sampler
FROM frame_samples f
JOIN run_samplers p ON p.run_id = f.run_id AND p.sampler = f.kind
JOIN run_configurations k ON k.run_id = f.run_id
GROUP BY k.forced_compiler, k.configuration, k.program_id, k.program, f.kind, f.frame_type, f.compiler, f.tier
ORDER BY k.forced_compiler NULLS FIRST, k.program_id, k.configuration NULLS FIRST, f.kind, cpu_samples DESC,
         f.frame_type NULLS LAST, f.compiler NULLS LAST, f.tier NULLS LAST
