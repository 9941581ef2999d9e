-- C2 asks whether a callee has code at all, so these are the other compilations of each run, which is a set of its own.
SELECT run_set, started_ns, compile_id, method_id
FROM studied_compilations
JOIN run_sets USING (run_id)
WHERE inline_coverage = 'all' AND bytecode_bytes IS NOT NULL AND compiler <> 'c2' AND NOT is_osr
