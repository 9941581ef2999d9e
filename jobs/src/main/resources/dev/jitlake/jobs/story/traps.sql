SELECT d.method_id, call_offset, reason, d.compile_id, c.method_id AS root_id, count(*) AS traps, min(at_ns) AS first_ns,
       max(at_ns) AS last_ns
FROM deopts d
LEFT JOIN compilations c ON c.compile_id = d.compile_id
GROUP BY d.method_id, call_offset, reason, d.compile_id, c.method_id
ORDER BY first_ns NULLS FIRST, d.compile_id NULLS FIRST, d.method_id NULLS LAST, call_offset NULLS LAST, reason NULLS LAST
