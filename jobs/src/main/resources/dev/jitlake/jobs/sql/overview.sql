-- question: How much was compiled, inlined and spent, per compiler and tier?
-- about: `compilations` counts status `ok`, and the sums are over those; `failed` counts the bailouts, which -Xlog does not report. Each sum is over
--   the compilations that have the value, and the `n_` column after it says how many do. `inlined` and `refused` are the
--   decisions behind `inline_rate`, so calls without a direct target are not among them. `jfr_code_bytes` covers only
--   compilations without `code_bytes`. `programs` is NULL if one of several runs has no `target` label.
-- shows: compilations, inline_rate+inlined+refused, code_bytes+n_code, jit_time_ns+n_timed, jfr_code_bytes+n_jfr_code, runs, programs, failed
-- notes: coverage sizes remote-times
-- optional: configuration
-- empty: Ingest a .NET trace, a compilation log or a JFR recording made with datasets/jit.jfc.
--   Benchmark results hold no compilations; the job `benchmarks` shows them.
WITH facts AS (
    SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source,
           count(DISTINCT run_id) AS runs, count(*) AS compilations, 0 AS failed,
           CASE WHEN count(DISTINCT run_id) = 1 OR bool_and(is_named) THEN count(DISTINCT program_id) END AS programs,
           sum(bytecode_bytes) AS bytecode_bytes, count(bytecode_bytes) AS n_bytecode,
           sum(code_bytes) AS code_bytes, count(code_bytes) AS n_code,
           sum(jfr_code_bytes) FILTER (WHERE code_bytes IS NULL) AS jfr_code_bytes,
           count(jfr_code_bytes) FILTER (WHERE code_bytes IS NULL) AS n_jfr_code,
           sum(jit_time_ns) AS jit_time_ns, count(jit_time_ns) AS n_timed,
           NULL AS inlined, NULL AS refused
    FROM studied_compilations
    JOIN (SELECT run_id, program_id, program_id <> 'run ' || run_id AS is_named FROM run_configurations) p USING (run_id)
    GROUP BY runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source
    UNION ALL
    SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source,
           0, 0, count(*), NULL, NULL, 0, NULL, 0, NULL, 0, NULL, 0, NULL, NULL
    FROM studied_attempts
    WHERE status = 'failed'
    GROUP BY runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source
    UNION ALL
    SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source,
           0, 0, 0, NULL, NULL, 0, NULL, 0, NULL, 0, NULL, 0,
           count(*) FILTER (WHERE outcome = 'inlined'), count(*) FILTER (WHERE outcome = 'refused')
    FROM studied_inlines
    WHERE is_rated
    GROUP BY runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source,
       max(runs) AS runs, max(programs) AS programs, max(compilations) AS compilations,
       max(failed) FILTER (WHERE instrumentation IS DISTINCT FROM 'xlog') AS failed,
       max(inlined) AS inlined, max(refused) AS refused, max(inlined) / (max(inlined) + max(refused)) AS inline_rate,
       cast(max(bytecode_bytes) AS BIGINT) AS bytecode_bytes, max(n_bytecode) AS n_bytecode,
       cast(max(code_bytes) AS BIGINT) AS code_bytes, max(n_code) AS n_code,
       cast(max(jfr_code_bytes) AS BIGINT) AS jfr_code_bytes, max(n_jfr_code) AS n_jfr_code,
       cast(max(jit_time_ns) AS BIGINT) AS jit_time_ns, max(n_timed) AS n_timed
FROM facts
GROUP BY runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source
ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST,
         instrumentation NULLS LAST, time_source NULLS LAST
