-- param: compiler text
-- For each set of runs, the last compilation of each method in the last run that has one: a row with ordinal 0 for the
-- root, then its decisions.
WITH chosen AS (
    SELECT * FROM (
        SELECT run_set, run_id, compile_id, method_id, bytecode_bytes, parse_nodes,
               row_number() OVER (PARTITION BY run_set, method_id ORDER BY run_id DESC, compile_id DESC) AS recency
        FROM studied_compilations
        JOIN run_sets USING (run_id)
        WHERE compiler = :compiler AND inline_coverage = 'all' AND NOT is_osr AND bytecode_bytes IS NOT NULL
    ) c
    WHERE recency = 1
)
SELECT * FROM (
    SELECT run_set, method_id AS tree, 0 AS ordinal, NULL AS parent_ordinal, method_id AS callee_id,
           bytecode_bytes AS callee_bytes, 'inlined' AS outcome, NULL AS reason, NULL AS call_count, NULL AS caller_count,
           NULL AS count_scale, NULL AS callee_count, NULL AS callee_compile_id, parse_nodes
    FROM chosen
    UNION ALL
    SELECT c.run_set, c.method_id, i.ordinal, i.parent_ordinal, i.callee_id, i.callee_bytes, i.outcome, i.reason,
           coalesce(i.site_count, i.call_count) AS call_count, i.caller_count, i.count_scale, i.callee_count, i.callee_compile_id, i.parse_nodes
    FROM inlines i
    JOIN chosen c ON c.run_id = i.run_id AND c.compile_id = i.compile_id
) t
ORDER BY run_set, tree, ordinal
