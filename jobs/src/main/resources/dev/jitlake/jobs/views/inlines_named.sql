-- Every column of `inlines`, with the `full_name` of `root`, `caller` and `callee`, the `callee_signature`, the
-- compilation's `root_id`, `compiler`, `tier`, `tier_name`, `regime`, `is_osr`, `status` and `inline_coverage`, and the
-- run's `runtime`, `runtime_version`, `instrumentation`, `is_censored` and `labels`.
SELECT i.*, c.method AS root, caller_method.full_name AS caller, callee_method.full_name AS callee,
       callee_method.signature AS callee_signature, c.method_id AS root_id,
       c.compiler, c.tier, c.tier_name, c.regime, c.is_osr, c.status, c.inline_coverage,
       c.runtime, c.runtime_version, c.instrumentation, c.is_censored, c.labels
FROM inlines i
JOIN compilations_named c ON c.run_id = i.run_id AND c.compile_id = i.compile_id
LEFT JOIN methods caller_method ON caller_method.run_id = i.run_id AND caller_method.method_id = i.caller_id
LEFT JOIN methods callee_method ON callee_method.run_id = i.run_id AND callee_method.method_id = i.callee_id
