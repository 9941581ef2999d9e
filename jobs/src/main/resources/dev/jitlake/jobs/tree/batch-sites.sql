-- The sites of wanted_compilations: as trees.sql has them, or in a comparison as merged.sql does. A very long name loses
-- its middle here, before it is repeated for each site, so the sides pair by a digest of the whole.
WITH sites AS (
    SELECT w.id, w.is_merged = 'true' AS is_merged, c.compiler, i.*,
           coalesce(nullif(cached_cause, 'marked NoInlining'), reason) AS cause,
           s.status AS step_status, s.size_delta_bytes, s.time_delta_ns, s.time_delta_stderr_ns
    FROM wanted_compilations w
    JOIN compilations c ON c.run_id = w.run_id AND c.compile_id = cast(w.compile_id AS BIGINT)
    JOIN inlines i ON i.run_id = c.run_id AND i.compile_id = c.compile_id
    LEFT JOIN inline_steps s ON s.run_id = i.run_id AND s.compile_id = i.compile_id AND s.ordinal = i.ordinal
)
SELECT id, ordinal, parent_ordinal, call_offset,
       CASE WHEN length(full_name) > 400 THEN left(full_name, 200) || '…' || right(full_name, 200) ELSE full_name END AS callee,
       CASE WHEN is_merged THEN md5(concat_ws(' ', full_name, signature)) END AS callee_signature, callee_bytes, outcome,
       left(CASE WHEN is_merged THEN cause ELSE i.reason END, 1000) AS reason,
       CASE WHEN is_merged THEN nullif(cached_cause, cause) ELSE cached_cause END AS cached_cause,
       nullif(coalesce(limit_flag, flag), 'none') AS flag, call_count, depth, site_exact, tree_exact,
       step_status, size_delta_bytes, time_delta_ns, time_delta_stderr_ns
FROM sites i
LEFT JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
LEFT JOIN run_reasons r
  ON r.run_id = i.run_id AND r.compiler = i.compiler
 AND r.reason = CASE WHEN is_merged THEN cause ELSE coalesce(cached_cause, i.reason) END
ORDER BY id, ordinal
