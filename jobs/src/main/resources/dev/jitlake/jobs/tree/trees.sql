-- param: pattern text -- A LIKE pattern for the end of the root's name, with ! as its escape.
-- param: compiler text = -- Empty for any.
-- param: tier integer = -1 -- Negative for any.
-- param: compile_id integer = -1 -- Negative for any.
-- param: regime auto|forced|frozen|natural|recorder|all = auto -- auto takes all but the recorder's.
-- param: limit count -- The most trees to return.
-- optional: configuration program step_status size_delta_bytes time_delta_ns time_delta_stderr_ns natural_code_bytes
--   whole_code_bytes source_file line samples
WITH /* include named */, roots AS (
    SELECT *, count(*) OVER () AS trees,
           row_number() OVER (ORDER BY height DESC NULLS LAST, method, signature NULLS LAST, program NULLS LAST,
                                       configuration NULLS LAST, run_id, compile_id DESC) AS tree
    FROM named
), shown AS (
    SELECT * FROM roots WHERE tree <= :limit
), sites AS (
    SELECT i.*, m.full_name AS callee, caller.source_file, l.line, s.compiler, s.method_id AS root_id
    FROM inlines i
    JOIN shown s ON s.run_id = i.run_id AND s.compile_id = i.compile_id
    LEFT JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
    LEFT JOIN methods caller ON caller.run_id = i.run_id AND caller.method_id = i.caller_id
    LEFT JOIN source_lines l ON l.run_id = i.run_id AND l.method_id = i.caller_id AND l.call_offset = i.call_offset
), /* include sampled */
SELECT c.tree, c.trees, c.run_id, c.runtime, c.runtime_version, c.configuration, c.program,
       c.compile_id, c.method AS root, c.signature, c.compiler,
       c.tier, c.tier_name, c.is_osr, c.status, c.failure_reason, c.bytecode_bytes, c.inlined_bytes, c.code_bytes,
       c.jfr_code_bytes, c.jit_time_ns, c.time_source, c.inline_coverage, i.ordinal, i.parent_ordinal, i.depth,
       i.call_offset, i.callee, i.callee_bytes, i.outcome, i.reason, i.cached_cause, nullif(coalesce(i.limit_flag, r.flag), 'none') AS flag,
       i.call_count, i.tree_exact, c.is_remote, c.instrumentation, c.labels['jitserver_role'] AS jitserver_role,
       s.status AS step_status, s.size_delta_bytes, s.time_delta_ns, s.time_delta_stderr_ns, w.natural_code_bytes, w.whole_code_bytes,
       i.source_file, i.line, h.samples
FROM shown c
LEFT JOIN sites i ON i.run_id = c.run_id AND i.compile_id = c.compile_id
LEFT JOIN sampled h ON h.run_id = i.run_id AND h.compile_id = i.compile_id AND h.ordinal = i.ordinal
LEFT JOIN step_roots w ON w.run_id = c.run_id AND w.compile_id = c.compile_id
LEFT JOIN inline_steps s ON s.run_id = i.run_id AND s.compile_id = i.compile_id AND s.ordinal = i.ordinal
LEFT JOIN run_reasons r ON r.run_id = c.run_id AND r.compiler = c.compiler AND r.reason = coalesce(i.cached_cause, i.reason)
ORDER BY c.tree, i.ordinal NULLS FIRST
