-- The rows of `inlines`, with the methods' names and the facts of the compilation and the run.
-- column: root -- The `full_name` of the method that was compiled.
-- column: caller -- The `full_name` of the method that holds the call. NULL if unknown.
-- column: callee -- The `full_name` of the method called. NULL if the runtime does not name it.
-- column: callee_signature -- The callee's parameter and return types, which tell overloads apart.
-- column: root_id -- The `method_id` of the root.
-- column: source_file -- The caller's `source_file`.
-- column: line -- The line of the call in it. NULL if unknown.
SELECT i.*, c.method AS root, caller_method.full_name AS caller, callee_method.full_name AS callee,
       callee_method.signature AS callee_signature, c.method_id AS root_id,
       c.compiler, c.tier, c.tier_name, c.regime, c.is_osr, c.status, c.inline_coverage,
       c.runtime, c.runtime_version, c.instrumentation, c.is_censored, c.labels,
       caller_method.source_file, l.line
FROM inlines i
JOIN compilations_named c ON c.run_id = i.run_id AND c.compile_id = i.compile_id
LEFT JOIN methods caller_method ON caller_method.run_id = i.run_id AND caller_method.method_id = i.caller_id
LEFT JOIN methods callee_method ON callee_method.run_id = i.run_id AND callee_method.method_id = i.callee_id
LEFT JOIN source_lines l ON l.run_id = i.run_id AND l.method_id = i.caller_id AND l.call_offset = i.call_offset
