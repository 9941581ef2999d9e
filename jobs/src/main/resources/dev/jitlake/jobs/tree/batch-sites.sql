-- The sites of wanted_compilations. A very long name loses its middle here, before it is repeated for each site, so the
-- sides of a comparison pair by a digest of the whole.
-- param: form own|merged -- Whether the reasons are as in trees.sql or as in merged.sql.
WITH sites AS (
    SELECT cast(w.id AS INT) AS id, :form = 'merged' AS is_merged, c.compiler, c.method_id AS root_id, i.*,
           coalesce(nullif(cached_cause, 'marked NoInlining'), reason) AS cause
    FROM wanted_compilations w
    JOIN compilations c ON c.run_id = w.run_id AND c.compile_id = cast(w.compile_id AS BIGINT)
    JOIN inlines i ON i.run_id = c.run_id AND i.compile_id = c.compile_id
), /* include sampled */
SELECT id, i.ordinal, i.parent_ordinal, i.call_offset, i.callee_id, caller.source_file, l.line,
       CASE WHEN length(m.full_name) > 400 THEN left(m.full_name, 200) || '…' || right(m.full_name, 200) ELSE m.full_name END AS callee,
       m.signature, CASE WHEN is_merged THEN md5(concat_ws(' ', m.full_name, m.signature)) END AS callee_signature,
       i.callee_bytes, i.outcome, left(CASE WHEN is_merged THEN cause ELSE i.reason END, 1000) AS reason,
       CASE WHEN is_merged THEN nullif(cached_cause, cause) ELSE cached_cause END AS cached_cause,
       nullif(coalesce(limit_flag, flag), 'none') AS flag, i.call_count, h.samples, i.depth, i.site_exact, i.tree_exact,
       s.status AS step_status, s.size_delta_bytes, s.time_delta_ns, s.time_delta_stderr_ns
FROM sites i
LEFT JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
LEFT JOIN methods caller ON caller.run_id = i.run_id AND caller.method_id = i.caller_id
LEFT JOIN source_lines l ON l.run_id = i.run_id AND l.method_id = i.caller_id AND l.call_offset = i.call_offset
LEFT JOIN sampled h ON h.run_id = i.run_id AND h.compile_id = i.compile_id AND h.ordinal = i.ordinal
LEFT JOIN inline_steps s ON s.run_id = i.run_id AND s.compile_id = i.compile_id AND s.ordinal = i.ordinal
LEFT JOIN run_reasons r
  ON r.run_id = i.run_id AND r.compiler = i.compiler
 AND r.reason = CASE WHEN is_merged THEN cause ELSE coalesce(cached_cause, i.reason) END
ORDER BY id, i.ordinal
