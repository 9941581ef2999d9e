-- param: sample count
-- notes: step-gaps repeated-roots
-- empty: Measure single inlines with jitlake capture hotspot --marginal or jitlake capture dotnet --marginal, and ingest
--   its folder (see docs/lab.md). A JitInlineLimit sweep of a checked RyuJIT serves too.
-- The measured inlines of each group, sweep or research file in turn, and at most `sample` of each, chosen by a hash of their key.
WITH keyed AS (
    SELECT *, CASE WHEN source = 'research' THEN run_id END AS file_id,
           md5(concat_ws('/', benchmark, sub_benchmark, root_token, CAST(version AS STRING), target, root, CAST(site_id AS STRING))) AS digest
    FROM measured_inlines
), placed AS (
    SELECT *, count(*) OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, series, policy, file_id) AS total,
           row_number() OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, series, policy, file_id
                              ORDER BY digest, size_delta_bytes, time_delta_ns NULLS LAST, il_bytes NULLS LAST, run_id, compile_id) AS place
    FROM keyed
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, series, policy, file_id AS run_id, source, total, benchmark,
       root_token, target, root, callee, il_bytes, is_force_inline, features, size_delta_bytes
FROM placed
WHERE place <= :sample
ORDER BY runtime, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST,
         series NULLS LAST, policy NULLS LAST, file_id NULLS FIRST, place
