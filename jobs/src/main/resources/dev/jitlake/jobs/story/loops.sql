SELECT root_id, compiler, regime, loop, discards, method_id, call_offset, reason, traps, first_ns, last_ns
FROM deopt_loops
ORDER BY first_ns NULLS FIRST, root_id NULLS LAST, method_id NULLS LAST, call_offset NULLS LAST, reason NULLS LAST, action NULLS LAST
