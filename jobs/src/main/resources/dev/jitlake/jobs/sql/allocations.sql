-- question: Which allocations did escape analysis remove, and which stayed?
-- about: One row per bytecode and class, summed over repeats. C2 removed it in `n_removed` of the `n_compiled` last
--   compilations that hold the method, such as that of `removed_in`; both are NULL without C2's log. `top_tier_bytes` were
--   sampled in code of tier 4, most of them in that of `kept_in`. The rest of `sampled_bytes` is no sign that C2 kept it.
--   `include` and `exclude` go by the `method`. See [the manual](hot.md#allocations-and-locks).
-- param: top count = 10 -- Rows for each program, configuration and verdict; 0 gives all.
-- shows: method+line+type_name, top_tier_bytes, n_removed+n_compiled, sampled_bytes, alloc_share, source_file
-- groups: verdict
-- optional: configuration program source_file line
-- notes: eliminations, lines
-- empty: No trace shows an allocation. C2's log lists those that it removed, and JFR from JDK 16 samples those that stayed;
--   'jitlake capture hotspot --out DIR -- java ...' records both. Lakes of earlier releases need 'ingest --refresh'.
WITH roots AS (
    -- Few compilations of a lake can be named here, and all their names would take most of the job's memory.
    SELECT c.run_id, c.compile_id, m.full_name AS method
    FROM compilations c
    JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
    WHERE c.tier = 4 OR c.elimination_count IS NOT NULL
), sites AS (
    SELECT configuration, program, program_id, forced_compiler,
           coalesce(s.regime, CASE WHEN is_bulk THEN 'forced' ELSE 'natural' END) AS regime, s.method_id, s.call_offset, s.type_name,
           CASE WHEN bool_or(verdict LIKE '%removed') AND bool_or(verdict IN ('kept', 'partly removed')) THEN 'partly removed'
                ELSE coalesce(max(nullif(verdict, 'lower tiers only')), max(verdict)) END AS verdict,
           max(m.full_name) AS method, max(m.signature) AS signature, max(m.source_file) AS source_file, max(line) AS line,
           sum(n_removed) AS n_removed, sum(n_compiled) AS n_compiled, sum(top_tier_bytes) AS top_tier_bytes,
           sum(sampled_bytes) AS sampled_bytes, bool_and(o.run_id IS NULL) AS is_chosen, max(removing.method) AS removed_in,
           max_by(keeping.method, (top_tier_bytes, s.run_id)) FILTER (WHERE kept_in IS NOT NULL) AS kept_in,
           max_by(s.run_id, (coalesce(top_tier_bytes, 0), s.run_id)) AS run_id
    FROM allocation_sites s
    JOIN run_configurations k ON k.run_id = s.run_id
    JOIN methods m ON m.run_id = s.run_id AND m.method_id = s.method_id
    LEFT JOIN source_lines l ON l.run_id = s.run_id AND l.method_id = s.method_id AND l.call_offset = s.call_offset
    LEFT JOIN roots removing ON removing.run_id = s.run_id AND removing.compile_id = s.removed_in
    LEFT JOIN roots keeping ON keeping.run_id = s.run_id AND keeping.compile_id = s.kept_in
    LEFT JOIN left_out_methods o ON o.run_id = s.run_id AND o.method_id = s.method_id
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
), ranked AS (
    SELECT *, sum(sampled_bytes) OVER (PARTITION BY configuration, program_id, forced_compiler, regime) AS all_bytes,
           row_number() OVER (PARTITION BY configuration, program_id, forced_compiler, regime, verdict, is_chosen
                              ORDER BY top_tier_bytes DESC NULLS LAST, sampled_bytes DESC NULLS LAST, n_removed DESC NULLS LAST, method,
                                       signature NULLS LAST, call_offset NULLS LAST, type_name NULLS LAST, method_id) AS place
    FROM sites
)
SELECT 'hotspot' AS runtime, configuration, program, regime, verdict, place, type_name, method, source_file, line,
       cast(top_tier_bytes AS BIGINT) AS top_tier_bytes, cast(sampled_bytes AS BIGINT) AS sampled_bytes,
       sampled_bytes / nullif(all_bytes, 0) AS alloc_share, cast(n_removed AS BIGINT) AS n_removed,
       cast(n_compiled AS BIGINT) AS n_compiled, kept_in, removed_in, call_offset, signature, run_id
FROM ranked
WHERE is_chosen AND (:top = 0 OR place <= :top)
ORDER BY forced_compiler NULLS FIRST, program_id, configuration NULLS FIRST, regime DESC,
         CASE verdict WHEN 'kept' THEN 1 WHEN 'partly removed' THEN 2 WHEN 'removed' THEN 3 WHEN 'lower tiers only' THEN 4 ELSE 5 END, place
