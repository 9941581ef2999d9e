-- param: compiler text
-- The decisions of one run.
SELECT compile_id AS tree, ordinal, parent_ordinal, callee_id, callee_bytes, outcome, reason, call_count, caller_count
FROM studied_inlines
WHERE compiler = :compiler AND inline_coverage = 'all'
ORDER BY compile_id, ordinal
