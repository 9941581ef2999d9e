-- question: Which methods use the most CPU and allocate the most bytes?
-- about: A sample counts for the innermost method of its stack, so the shares add up to 1. `cpu_share` is of the `n_cpu`
--   samples of the selected runs, and `alloc_share` of their sampled bytes. `regime` is `forced` for bulk runs, whose
--   samples show the driver. On .NET, `native_samples` of the `cpu_samples` were outside managed code, running or
--   waiting. Like-named methods of hidden classes share a row. See [Hot code](hot.md).
-- param: measure cpu|alloc = cpu -- What to rank by. The other breaks ties.
-- param: top count = 20 -- Rows for each runtime and regime; 0 gives all.
-- notes: stackless, thread-samples
-- empty: That takes a profile: JFR with datasets/jit.jfc or the JDK's own settings, or a .NET trace with the sample profiler.
WITH profiled AS (
    SELECT r.run_id, runtime, CASE WHEN b.run_id IS NULL THEN 'natural' ELSE 'forced' END AS regime
    FROM runs r
    LEFT JOIN (SELECT DISTINCT run_id FROM compilations WHERE regime = 'forced') b ON b.run_id = r.run_id
), weights AS (
    SELECT runtime, regime, m.full_name AS method, m.signature,
           sum(CASE WHEN s.kind = 'cpu' THEN self_weight ELSE 0 END) AS cpu,
           sum(CASE WHEN s.kind = 'alloc' THEN self_weight ELSE 0 END) AS alloc,
           sum(native_weight) FILTER (WHERE callee_id IS NULL) AS native
    FROM samples s
    JOIN profiled p ON p.run_id = s.run_id
    LEFT JOIN methods m ON m.run_id = s.run_id AND m.method_id = s.method_id
    WHERE self_weight > 0
    GROUP BY runtime, regime, m.full_name, m.signature
), ranked AS (
    SELECT *, nullif(sum(cpu) OVER w, 0) AS all_cpu, nullif(sum(alloc) OVER w, 0) AS all_alloc,
           row_number() OVER (PARTITION BY runtime, regime
                              ORDER BY CASE WHEN :measure = 'cpu' THEN cpu ELSE alloc END DESC, cpu DESC, alloc DESC,
                                       method NULLS LAST, signature NULLS LAST) AS place
    FROM weights
    WINDOW w AS (PARTITION BY runtime, regime)
)
SELECT runtime, regime, place, method, cpu / all_cpu AS cpu_share,
       CASE WHEN all_cpu > 0 THEN cast(cpu AS BIGINT) END AS cpu_samples, alloc / all_alloc AS alloc_share,
       CASE WHEN all_alloc > 0 THEN cast(alloc AS BIGINT) END AS alloc_bytes,
       cast(coalesce(all_cpu, 0) AS BIGINT) AS n_cpu, cast(native AS BIGINT) AS native_samples, signature
FROM ranked
WHERE :top = 0 OR place <= :top
ORDER BY runtime NULLS LAST, regime DESC, place
