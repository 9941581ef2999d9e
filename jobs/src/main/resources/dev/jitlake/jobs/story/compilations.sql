WITH /* include lasting */
SELECT compile_id, method_id, compiler, tier, tier_name, regime, height, is_lasting, is_osr, status, failure_reason, started_ns,
       not_entrant_ns AS ended_ns, not_entrant_reason, fate, jit_time_ns, code_bytes, inline_count, inline_coverage
FROM lasting
ORDER BY started_ns NULLS FIRST, compile_id
