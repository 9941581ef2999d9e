-- question: Which virtual calls are megamorphic, and on which types?
-- about: One row per call whose profile the trace shows, megamorphic ones first. A call that the class hierarchy binds has
--   none. The profile belongs to the caller's bytecode, so `site_count`, `receivers` and `dispatch` are as one compilation
--   saw them: the latest, in the repeat with the highest count. `samples` are the CPU samples at and inside the call, in
--   all repeats. `include` and `exclude` go by the `caller`. See [the manual](hot.md#virtual-calls).
-- param: morphism all|megamorphic|bimorphic|monomorphic = all -- Only these calls.
-- param: top count = 10 -- Rows for each program, group and morphism; 0 gives all.
-- shows: caller+line+receivers+site_count, dispatch, samples, called, source_file
-- groups: morphism
-- optional: configuration program source_file line may_be_cast
-- notes: lines
-- empty: No run has a receiver profile. That takes C2's log or PrintInlining, Graal's optimization log, or the trace of a .NET
--   program with dynamic PGO that ended normally. JFR has none, nor has a bulk run. Lakes of earlier releases need 'ingest --refresh'.
WITH sampled AS (
    SELECT s.run_id, method_id, call_offset, max(site_weight) AS samples
    FROM samples s
    JOIN run_samplers p ON p.run_id = s.run_id AND s.kind = sampler
    GROUP BY s.run_id, method_id, call_offset
), sites AS (
    SELECT s.*, runtime, configuration, program, program_id, forced_compiler,
           sum(CASE WHEN q.run_id IS NOT NULL THEN coalesce(samples, 0) END) OVER w AS samples,
           row_number() OVER (PARTITION BY runtime, configuration, program_id, forced_compiler, compiler, tier, regime, caller_id, s.call_offset
                              ORDER BY site_count DESC NULLS LAST, s.run_id) AS choice
    FROM site_receivers s
    JOIN studied_runs r ON r.run_id = s.run_id
    LEFT JOIN sampled p ON p.run_id = s.run_id AND p.method_id = s.caller_id AND p.call_offset = s.call_offset
    LEFT JOIN (SELECT DISTINCT run_id FROM sampled WHERE samples IS NOT NULL) q ON q.run_id = s.run_id
    ANTI JOIN left_out_methods o ON o.run_id = s.run_id AND o.method_id = s.caller_id
    WHERE (studied_regime IS NULL OR studied_regime = coalesce(regime, 'natural'))
      AND NOT (skips_recorder AND regime IS NOT DISTINCT FROM 'recorder')
    WINDOW w AS (PARTITION BY runtime, configuration, program_id, forced_compiler, compiler, tier, regime, caller_id, s.call_offset)
), ranked AS (
    SELECT s.*, m.full_name AS caller, m.signature AS caller_signature, m.source_file,
           row_number() OVER (PARTITION BY runtime, configuration, program_id, forced_compiler, compiler, tier, regime, morphism
                              ORDER BY samples DESC NULLS LAST, site_count DESC NULLS LAST, m.full_name, m.signature NULLS LAST,
                                       call_offset, caller_id) AS place
    FROM sites s
    JOIN methods m ON m.run_id = s.run_id AND m.method_id = s.caller_id
    WHERE choice = 1 AND (:morphism = 'all' OR morphism = :morphism)
), inlined AS (
    -- RyuJIT's events do not say which call an inline came from, nor whether it stands behind a guard. Its trees do.
    SELECT i.run_id, caller_id, split_part(m.full_name, '::', 1) AS holder, bool_or(is_guarded) AS is_guarded
    FROM inlines i
    JOIN runs u ON u.run_id = i.run_id AND runtime = 'coreclr'
    JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
    WHERE outcome = 'inlined' AND m.method_name NOT IN ('.ctor', '.cctor')
    GROUP BY ALL
)
SELECT runtime, configuration, program, compiler, tier, regime, morphism, place, caller, source_file, line, receivers,
       CASE WHEN i.is_guarded THEN 'guarded inline' WHEN i.holder IS NOT NULL THEN 'likely inlined' ELSE dispatch END AS dispatch,
       site_count, cast(samples AS BIGINT) AS samples, c.method_name AS called, r.call_offset, top_type, top_share,
       CASE WHEN runtime = 'coreclr' THEN may_be_cast END AS may_be_cast, caller_signature, r.run_id, compile_id
FROM ranked r
LEFT JOIN (SELECT run_id, method_id, method_name FROM methods) c ON c.run_id = r.run_id AND c.method_id = r.callee_id
LEFT JOIN source_lines l ON l.run_id = r.run_id AND l.method_id = r.caller_id AND l.call_offset = r.call_offset
LEFT JOIN inlined i ON i.run_id = r.run_id AND i.caller_id = r.caller_id AND i.holder = top_type
WHERE :top = 0 OR place <= :top
ORDER BY runtime NULLS LAST, forced_compiler NULLS FIRST, program_id, configuration NULLS FIRST, regime DESC NULLS LAST,
         compiler NULLS LAST, tier NULLS LAST, CASE morphism WHEN 'megamorphic' THEN 1 WHEN 'bimorphic' THEN 2 WHEN 'monomorphic' THEN 3 ELSE 4 END,
         place
