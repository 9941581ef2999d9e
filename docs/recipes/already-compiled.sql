-- question: Which callees does C2 refuse because it compiled them first?
-- about: These refusals follow `InlineSmallCode` and the order of compilation, so they vary from run to run. The
--   callee's size is that of its last C2 compilation, which may be later than the refusal.
WITH compiled AS (
    SELECT run_id, method_id, arg_max_null(code_bytes, compile_id) AS code_bytes
    FROM studied_compilations
    WHERE compiler = 'c2' AND NOT is_osr
    GROUP BY ALL
)
SELECT i.run_id, regime, any_value(m.full_name) AS callee, count(*) AS n, max(call_count) AS most_calls,
       any_value(c.code_bytes) AS callee_code_bytes
FROM studied_final_inlines i
JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
LEFT JOIN compiled c ON c.run_id = i.run_id AND c.method_id = i.callee_id
WHERE compiler = 'c2' AND reason_class = 'already compiled'
GROUP BY i.run_id, regime, callee_id
ORDER BY n DESC, i.run_id, regime, callee_id
LIMIT 20
