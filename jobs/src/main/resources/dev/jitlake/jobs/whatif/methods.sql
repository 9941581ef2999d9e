-- What the rules ask about a callee, in each set of runs. Some of it no trace states, and only a verdict at another site
-- shows.
SELECT m.*, v.too_much_stack, v.is_throwable, v.is_barred
FROM (
    SELECT run_set, method_id, max(concat_ws('.', namespace, type_name)) AS holder, max(method_name) AS method_name,
           max(signature) AS signature, max(stack_slots) AS stack_slots,
           CASE WHEN min(bytecode_bytes) = max(bytecode_bytes) THEN max(bytecode_bytes) END AS bytecode_bytes,
           bool_and(identity = 'exact') AS is_exact
    FROM methods
    JOIN run_sets USING (run_id)
    GROUP BY run_set, method_id
) m
LEFT JOIN (
    SELECT run_set, callee_id,
           bool_or(reason = 'callee uses too much stack') AS too_much_stack,
           bool_or(reason LIKE '%Throwable constructors' OR reason = 'exception method') AS is_throwable,
           bool_or(reason_class IN ('annotation', 'directive')) AS is_barred
    FROM inlines
    JOIN run_sets USING (run_id)
    WHERE outcome = 'refused'
    GROUP BY run_set, callee_id
) v ON v.run_set = m.run_set AND v.callee_id = m.method_id
