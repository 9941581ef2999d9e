-- notes: step-gaps repeated-roots
-- empty: Measure single inlines with jitlake capture hotspot --marginal or jitlake capture dotnet --marginal, and ingest
--   its folder (see docs/lab.md). A JitInlineLimit sweep of a checked RyuJIT serves too.
SELECT runtime, configuration, compiler, tier, tier_name, regime, target, run_id, compile_id, ordinal, site_id, root, callee, version,
       root_il_bytes, code_bytes_before, il_bytes, is_force_inline, /* include observations */ /* include features */
       size_delta_bytes, time_delta_ns, time_delta_stderr_ns, is_natural_size
FROM measured_inlines m
ORDER BY run_id NULLS FIRST, compile_id NULLS LAST, series NULLS LAST, policy NULLS LAST, benchmark NULLS LAST,
         sub_benchmark NULLS LAST, root_token NULLS LAST, version NULLS LAST, size_delta_bytes, time_delta_ns NULLS LAST,
         il_bytes NULLS LAST, code_bytes_before NULLS LAST
