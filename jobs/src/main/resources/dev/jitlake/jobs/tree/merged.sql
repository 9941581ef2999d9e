-- param: pattern text -- A LIKE pattern for the end of the root's name, with ! as its escape.
-- param: compiler text = -- Empty for any.
-- param: tier integer = -1 -- Negative for any.
-- param: compile_id integer = -1 -- Negative for any.
-- param: limit count -- The most pairs to return.
WITH /* include named */, /* include typical */, pairs AS (
    SELECT *, dense_rank() OVER (ORDER BY height DESC NULLS LAST, method, signature NULLS LAST, grp, pair_id) AS tree
    FROM typical
), shown AS (
    SELECT * FROM (SELECT *, max(tree) OVER () AS trees FROM pairs) p WHERE tree <= :limit
), sites AS (
    SELECT i.*, coalesce(nullif(cached_cause, 'marked NoInlining'), reason) AS cause
    FROM inlines i
    JOIN shown c ON c.run_id = i.run_id AND c.compile_id = i.compile_id
)
SELECT c.tree, c.trees, c.side, c.alike, c.told_by, c.is_paired_by_name, c.run_id, c.runtime, c.runtime_version, c.compile_id,
       c.method AS root, c.signature, c.compiler, c.tier, c.tier_name, c.is_osr, c.status, c.bytecode_bytes, c.inlined_bytes,
       c.code_bytes, c.jfr_code_bytes, c.jit_time_ns, c.time_source, c.instrumentation, c.inline_coverage, i.ordinal, i.parent_ordinal,
       i.call_offset, m.full_name AS callee, m.signature AS callee_signature, i.callee_bytes, i.outcome, i.cause AS reason,
       nullif(i.cached_cause, i.cause) AS cached_cause, nullif(coalesce(i.limit_flag, r.flag), 'none') AS flag,
       i.depth, i.site_exact, i.tree_exact, v.base_offset, c.configuration, c.program, c.is_remote,
       c.labels['jitserver_role'] AS jitserver_role
FROM shown c
LEFT JOIN sites i ON i.run_id = c.run_id AND i.compile_id = c.compile_id
LEFT JOIN compared_moved_trees v ON v.grp = c.grp AND v.run_id = i.run_id AND v.compile_id = i.compile_id AND v.ordinal = i.ordinal
LEFT JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
LEFT JOIN run_reasons r ON r.run_id = c.run_id AND r.compiler = c.compiler AND r.reason = i.cause
ORDER BY c.tree, c.side, i.ordinal NULLS FIRST
