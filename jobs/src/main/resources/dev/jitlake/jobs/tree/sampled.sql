-- A common table expression, `sampled`: the CPU samples at and inside each of `sites` that was refused.
sampled AS (
    -- Only HotSpot's stacks have frames for inlined methods; elsewhere a call is sampled in its root, at no known offset.
    SELECT i.run_id, i.compile_id, i.ordinal,
           cast(max(coalesce(site_weight, total_weight - coalesce(native_weight, 0))) AS BIGINT) AS samples
    FROM sites i
    JOIN run_samplers p ON p.run_id = i.run_id
    JOIN samples s ON s.run_id = i.run_id AND s.kind = p.sampler
     AND s.method_id = CASE WHEN i.compiler = 'ryujit' THEN i.root_id ELSE i.caller_id END
     AND CASE WHEN i.compiler = 'ryujit' THEN s.callee_id ELSE s.call_offset END
       = CASE WHEN i.compiler = 'ryujit' THEN i.callee_id ELSE i.call_offset END
    WHERE i.outcome = 'refused'
    GROUP BY i.run_id, i.compile_id, i.ordinal
)
