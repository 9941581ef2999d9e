-- param: sample count
-- notes: repeated-roots
-- empty: Ingest a JitInlineLimit sweep with JitInlineDumpData=1, or a research file derived from one.
-- The measured inlines of each sweep or research file in turn, and at most `sample` of each, chosen by a hash of their key.
SELECT series, policy, run_id, total, benchmark, root_token, il_bytes, is_force_inline, features, size_delta_bytes
FROM (
    SELECT *, count(*) OVER (PARTITION BY series, policy, run_id) AS total,
           row_number() OVER (PARTITION BY series, policy, run_id
                              ORDER BY md5(concat_ws('/', benchmark, sub_benchmark, root_token, CAST(version AS STRING))),
                                       size_delta_bytes, time_delta_ns NULLS LAST, il_bytes NULLS LAST) AS place
    FROM measured_inlines
) t
WHERE place <= :sample
ORDER BY series NULLS LAST, policy NULLS LAST, run_id NULLS FIRST, place
