SELECT method_id, frame_type, compiler, tier, cast(sum(weight) AS BIGINT) AS samples
FROM frame_samples f
JOIN run_samplers p ON p.run_id = f.run_id AND p.sampler = f.kind
GROUP BY method_id, frame_type, compiler, tier
ORDER BY samples DESC, frame_type NULLS LAST, tier NULLS LAST, compiler NULLS LAST
