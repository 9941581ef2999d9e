-- question: Which methods are caught in a loop of deoptimization?
-- about: One row per run, method and trap site. `loop` is `storm` where one site trapped 100 times or more in code that
--   stayed, and `recompiled` where traps threw the method's code away 5 times or more (`discards`). The `n` traps fired in
--   `trap_method`: the method or one that it inlined. `invalidated`, without a site, is where failed dependencies did. `method` is NULL for code that the recording lacks, as under
--   JFR's stock settings, and such code shows storms only.
--   See [the manual](compiled-code.md#loops-of-deoptimization).
-- shows: method+loop+reason+n, discards, trap_method+line, action, source_file
-- groups: run_id
-- optional: configuration program source_file line
-- notes: lines, fates
-- empty: No method loops, or the traces cannot show it: that takes a compilation log, JFR from JDK 14 on with
--   datasets/jit.jfc, or a text of JDK 25. The job deopts lists all traps, and code-life with --param by=method
--   each method that lost code. .NET has none.
SELECT k.configuration, k.program, p.compiler, p.tier, p.regime, r.full_name AS method, p.loop, p.discards,
       m.full_name AS trap_method, m.source_file, p.line, p.call_offset, p.reason, p.action, p.traps AS n, p.first_ns, p.last_ns,
       r.signature, m.signature AS trap_signature, p.run_id
FROM deopt_loops p
JOIN run_configurations k ON k.run_id = p.run_id
LEFT JOIN methods r ON r.run_id = p.run_id AND r.method_id = p.root_id
LEFT JOIN methods m ON m.run_id = p.run_id AND m.method_id = p.method_id
ORDER BY k.program NULLS LAST, k.configuration NULLS FIRST, p.run_id, p.loop DESC,
         CASE WHEN p.loop = 'storm' THEN p.traps ELSE p.discards END DESC, p.root_id NULLS LAST, p.compiler NULLS LAST,
         p.tier NULLS LAST, p.regime NULLS LAST, p.traps DESC NULLS LAST, p.first_ns NULLS LAST, p.method_id NULLS LAST,
         p.call_offset NULLS LAST, p.reason NULLS LAST, p.action NULLS LAST
