-- question: Which methods were compiled, at which tier and at what cost?
-- about: One row per compilation, by name, so a method that was tiered up stands there several times. `--format markdown`
--   or `--out methods.md` gives a table to paste into a report.
-- shows: method+compiler+tier+is_osr, code_bytes, jit_time_ns, bytecode_bytes, inline_count, signature
-- groups: run_id
-- notes: log-times remote-times
-- empty: Ingest a trace, or widen include and exclude, which take whole names such as System.Text.
SELECT m.full_name AS method, m.signature, c.compiler, c.tier, c.tier_name, c.is_osr, c.bytecode_bytes, c.inline_count,
       c.code_bytes, c.jit_time_ns, c.run_id
FROM studied_compilations c
JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
ORDER BY c.run_id, method, m.signature NULLS LAST, c.compile_id
