-- The allocations that top-tier code still made, by the root of that code.
SELECT a.method_id, a.call_offset, a.type_name, c.method_id AS root_id, max(a.compile_id) AS compile_id,
       cast(sum(a.sampled_bytes) AS BIGINT) AS sampled_bytes
FROM allocations a
JOIN compilations c ON c.compile_id = a.compile_id
JOIN allocation_sites s ON s.method_id = a.method_id AND s.call_offset IS NOT DISTINCT FROM a.call_offset
 AND s.type_name IS NOT DISTINCT FROM a.type_name
WHERE c.tier = 4 AND s.kept_in IS NOT NULL
GROUP BY a.method_id, a.call_offset, a.type_name, c.method_id
ORDER BY a.method_id, a.call_offset NULLS LAST, a.type_name NULLS LAST, root_id
