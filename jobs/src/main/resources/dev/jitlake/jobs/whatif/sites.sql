-- param: compiler text
-- The decisions of each run, which is a set of its own.
SELECT run_set, compile_id AS tree, ordinal, parent_ordinal, callee_id, callee_bytes, outcome, reason,
       coalesce(site_count, call_count) AS call_count, caller_count,
       count_scale, callee_count, callee_compile_id, parse_nodes
FROM studied_inlines
JOIN run_sets USING (run_id)
WHERE compiler = :compiler AND inline_coverage = 'all'
ORDER BY run_set, compile_id, ordinal
