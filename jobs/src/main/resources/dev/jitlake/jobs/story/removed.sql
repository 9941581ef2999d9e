SELECT DISTINCT method_id, call_offset, kind, type_name, compile_id
FROM eliminations
WHERE method_id IS NOT NULL
ORDER BY method_id, call_offset NULLS LAST, kind, type_name NULLS LAST, compile_id
