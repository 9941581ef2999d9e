-- param: compiler text
-- What the rules ask about the methods in a compiler's trees, in each set of runs. Some of it no trace states, and only a
-- verdict at another site shows.
WITH own AS (
    SELECT run_set, run_id, compile_id, method_id FROM studied_compilations JOIN run_sets USING (run_id) WHERE compiler = :compiler
), in_trees AS (
    SELECT run_set, method_id FROM own
    UNION
    SELECT run_set, callee_id FROM inlines JOIN own USING (run_id, compile_id)
)
SELECT m.*, v.too_much_stack, v.is_throwable, v.is_barred
FROM (
    SELECT run_set, method_id, max(concat_ws('.', namespace, type_name)) AS holder, max(method_name) AS method_name,
           max(signature) AS signature, max(stack_slots) AS stack_slots,
           CASE WHEN min(bytecode_bytes) = max(bytecode_bytes) THEN max(bytecode_bytes) END AS bytecode_bytes,
           bool_and(identity = 'exact') AS is_exact
    FROM methods
    JOIN run_sets USING (run_id)
    SEMI JOIN in_trees USING (run_set, method_id)
    GROUP BY run_set, method_id
) m
LEFT JOIN (
    SELECT run_set, callee_id,
           bool_or(reason = 'callee uses too much stack') AS too_much_stack,
           bool_or(reason LIKE '%Throwable constructors' OR reason = 'exception method') AS is_throwable,
           bool_or(reason_class IN ('annotation', 'directive')) AS is_barred
    FROM inlines
    JOIN run_sets USING (run_id)
    WHERE outcome = 'refused' AND (reason_class IN ('annotation', 'directive') OR reason LIKE '%Throwable constructors'
                                   OR reason IN ('callee uses too much stack', 'exception method'))
    GROUP BY run_set, callee_id
) v ON v.run_set = m.run_set AND v.callee_id = m.method_id
