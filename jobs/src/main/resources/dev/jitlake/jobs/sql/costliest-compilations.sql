-- question: Which compilations took the most JIT time, or made the most code?
-- about: Ranked within each group. `share` is of the group's total of the ranking measure, over its `n` compilations.
--   `jitlake tree METHOD --compile-id ID` shows what one of them inlined.
-- param: by jit_time_ns|code_bytes|jfr_code_bytes|arena_bytes = jit_time_ns -- The measure to rank by.
-- param: top count = 10 -- Rows for each group; 0 gives all.
-- shows: method+jit_time_ns, code_bytes, jfr_code_bytes, inlined_bytes, share, bytecode_bytes, is_osr, compile_id
-- groups: n
-- notes: log-times sizes remote-times
-- optional: configuration arena_bytes
-- empty: Times need a .NET trace, a compilation log or JFR; code_bytes one of the first two, and jfr_code_bytes JFR.
--   arena_bytes needs JFR on JDK 25 with -XX:CompileCommand=MemStat,*.*
WITH costed AS (
    SELECT run_id, compile_id, method_id, runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source, is_osr,
           jit_time_ns, code_bytes, jfr_code_bytes, bytecode_bytes, inlined_bytes, inline_count, arena_bytes,
           CASE WHEN :by = 'jit_time_ns' THEN instrumentation END AS timed_under,
           CASE WHEN :by = 'jit_time_ns' THEN time_source END AS timed_by,
           CASE :by WHEN 'jit_time_ns' THEN jit_time_ns WHEN 'code_bytes' THEN code_bytes WHEN 'arena_bytes' THEN arena_bytes
                    ELSE jfr_code_bytes END AS cost
    FROM studied_compilations
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, timed_under, timed_by
                                 ORDER BY cost DESC, run_id, compile_id) AS place,
           count(*) OVER g AS n, cost / nullif(sum(cost) OVER g, 0) AS share
    FROM costed
    WHERE cost IS NOT NULL
    WINDOW g AS (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, timed_under, timed_by)
)
SELECT r.runtime, r.configuration, r.compiler, r.tier, r.tier_name, r.regime, r.instrumentation, r.time_source, r.place,
       m.full_name AS method, r.is_osr, r.jit_time_ns, r.code_bytes, r.jfr_code_bytes, r.bytecode_bytes, r.inlined_bytes,
       r.inline_count, r.share, r.n, r.run_id, r.compile_id, r.arena_bytes
FROM ranked r
LEFT JOIN methods m ON m.run_id = r.run_id AND m.method_id = r.method_id
WHERE (:top = 0 OR r.place <= :top) AND r.cost > 0
ORDER BY r.runtime NULLS LAST, r.configuration NULLS LAST, r.compiler NULLS LAST, r.tier NULLS LAST, r.tier_name NULLS LAST, r.regime NULLS LAST,
         r.timed_under NULLS LAST, r.timed_by NULLS LAST, r.place
