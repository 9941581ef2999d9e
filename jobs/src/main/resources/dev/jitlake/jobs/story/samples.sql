SELECT kind = 'alloc' AS is_alloc, method_id, call_offset, callee_id, site_weight,
       greatest(self_weight - coalesce(native_weight, 0), 0) AS self_weight, total_weight - coalesce(native_weight, 0) AS total_weight
FROM samples s
JOIN run_samplers p ON p.run_id = s.run_id
WHERE kind IN (sampler, 'alloc')
