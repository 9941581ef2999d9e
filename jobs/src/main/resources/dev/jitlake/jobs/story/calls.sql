WITH /* include lasting */
SELECT i.compile_id, ordinal, parent_ordinal, depth, caller_id, call_offset, callee_id, outcome = 'inlined' AS is_inlined,
       outcome = 'intrinsic' AS is_intrinsic, coalesce(cached_cause, reason) AS reason, reason_class, call_count, is_guarded
FROM inlines i
JOIN lasting c ON c.compile_id = i.compile_id
WHERE is_lasting AND outcome <> 'called'
ORDER BY i.compile_id, ordinal
