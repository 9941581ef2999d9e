-- question: Which methods use the most CPU and allocate the most bytes?
-- about: A sample counts for the innermost method of its stack, so the shares add up to 1. `cpu_share` is of the `n_cpu`
--   samples of one program in one configuration, and `alloc_share` of its sampled bytes. `regime` is `forced` for bulk runs,
--   whose samples show the driver. A .NET method's `native_samples`, taken outside managed code, are in no share.
--   Like-named methods of hidden classes share a row. `sampler` is `cpu_time` or `async_cpu` where those samples are used.
--   `include` and `exclude` leave the shares as they are. See [the manual](hot.md).
-- param: measure cpu|alloc = cpu -- What to rank by. The other breaks ties.
-- param: top count = 20 -- Rows for each program and configuration; 0 gives all.
-- shows: method+cpu_share+cpu_samples, alloc_share+alloc_bytes, native_samples, signature
-- groups: n_cpu
-- optional: configuration program forced_compiler sampler
-- notes: stackless, thread-samples
-- empty: That takes a profile: JFR with datasets/jit.jfc or the JDK's own settings, or a .NET trace with the sample profiler.
WITH weights AS (
    SELECT runtime, forced_compiler, configuration, program_id, program, sampler, m.full_name AS method, m.signature,
           o.run_id IS NULL AS is_chosen,
           sum(CASE WHEN s.kind = sampler THEN self_weight - self_native_weight ELSE 0 END) AS cpu,
           sum(CASE WHEN s.kind = 'alloc' THEN self_weight ELSE 0 END) AS alloc,
           sum(CASE WHEN s.kind = 'native' THEN self_weight ELSE self_native_weight END) FILTER (WHERE runtime = 'coreclr') AS native
    FROM (SELECT *, least(coalesce(native_weight, 0), self_weight) AS self_native_weight FROM samples WHERE self_weight > 0) s
    JOIN runs r ON r.run_id = s.run_id
    JOIN run_configurations k ON k.run_id = s.run_id
    JOIN run_samplers p ON p.run_id = s.run_id
    LEFT JOIN methods m ON m.run_id = s.run_id AND m.method_id = s.method_id
    LEFT JOIN left_out_methods o ON o.run_id = s.run_id AND o.method_id = s.method_id
    GROUP BY runtime, forced_compiler, configuration, program_id, program, sampler, m.full_name, m.signature, o.run_id IS NULL
), ranked AS (
    SELECT *, nullif(sum(cpu) OVER w, 0) AS all_cpu, nullif(sum(alloc) OVER w, 0) AS all_alloc,
           row_number() OVER (PARTITION BY runtime, forced_compiler, configuration, program_id, sampler, is_chosen
                              ORDER BY CASE WHEN :measure = 'cpu' THEN cpu ELSE alloc END DESC, cpu DESC, alloc DESC,
                                       method NULLS LAST, signature NULLS LAST) AS place
    FROM weights
    WHERE cpu > 0 OR alloc > 0
    WINDOW w AS (PARTITION BY runtime, forced_compiler, configuration, program_id, sampler)
)
SELECT runtime, CASE WHEN forced_compiler IS NULL THEN 'natural' ELSE 'forced' END AS regime, forced_compiler, configuration, program,
       place, method, cpu / all_cpu AS cpu_share,
       CASE WHEN all_cpu > 0 THEN cast(cpu AS BIGINT) END AS cpu_samples, alloc / all_alloc AS alloc_share,
       CASE WHEN all_alloc > 0 THEN cast(alloc AS BIGINT) END AS alloc_bytes,
       cast(coalesce(all_cpu, 0) AS BIGINT) AS n_cpu, cast(native AS BIGINT) AS native_samples, signature,
       nullif(sampler, 'cpu') AS sampler
FROM ranked
WHERE is_chosen AND (:top = 0 OR place <= :top)
ORDER BY runtime NULLS LAST, forced_compiler NULLS FIRST, program_id, configuration NULLS FIRST, sampler NULLS FIRST, place
