-- question: What became of the compiled code, and why?
-- about: One row per `fate` of HotSpot's installed code: `kept`, `replaced` by newer code, thrown away by a `trap`,
--   `invalidated`, `unloaded` by the collector, discarded by a `tool` (an experiment or the recorder, not the program), `other`, or NULL where the trace
--   would not show an end. `reason` is the VM's own text; `is_inferred` says that the events around it had to tell.
--   `recompiled` counts those of the `n` whose method was compiled again at the same tier, and `median_life_ns` is from
--   installed to not entrant. See [the manual](compiled-code.md).
-- param: by fate|method = fate -- `method` gives a row for each `method` that lost code, other than to newer code or a tool.
-- shows: method+fate+reason+n, share, is_inferred, median_life_ns, recompiled, top_method+top_n
-- optional: configuration method signature run_id reason top_method top_n
-- notes: fates
-- empty: That takes HotSpot's compilation log, JFR with datasets/jit.jfc, or PrintCompilation. .NET throws no code away:
--   methods-jitted counts its compilations by tier.
WITH code AS (
    SELECT c.runtime, c.configuration, c.compiler, c.tier, c.regime, c.fate, c.not_entrant_reason AS reason,
           c.is_fate_inferred AS is_inferred, c.not_entrant_ns - c.installed_ns AS life_ns, c.code_bytes, m.full_name AS root,
           CASE WHEN :by = 'method' THEN c.run_id END AS run_id, CASE WHEN :by = 'method' THEN c.method_id END AS method_id, m.signature,
           c.fate <> 'kept'
               AND c.compile_id < max(c.compile_id) OVER (PARTITION BY c.run_id, c.method_id, c.tier, c.is_osr, c.osr_offset) AS is_recompiled,
           count(*) OVER (PARTITION BY c.run_id, c.method_id, c.tier, c.regime, c.fate, c.not_entrant_reason, c.is_fate_inferred) AS times
    FROM studied_compilations c
    JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
    WHERE c.runtime = 'hotspot' AND (c.fate IS NOT NULL OR c.installed_ns IS NOT NULL)
), fates AS (
    SELECT runtime, configuration, compiler, tier, regime, CASE WHEN :by = 'method' THEN max(root) END AS method, fate, reason,
           is_inferred, count(*) AS n,
           count(*) / sum(count(*)) OVER (PARTITION BY configuration, compiler, tier, regime, run_id, method_id) AS share,
           CASE WHEN fate <> 'kept' THEN count(*) FILTER (WHERE is_recompiled) END AS recompiled,
           cast(floor(median(life_ns)) AS BIGINT) AS median_life_ns,
           CASE WHEN count(code_bytes) = count(*) THEN cast(sum(code_bytes) AS BIGINT) END AS code_bytes,
           CASE WHEN :by = 'fate' AND fate <> 'kept' AND max(times) > 1 THEN max_by(root, (times, root)) END AS top_method,
           CASE WHEN :by = 'fate' AND fate <> 'kept' AND max(times) > 1 THEN max(times) END AS top_n,
           CASE WHEN :by = 'method' THEN max(signature) END AS signature, run_id
    FROM code
    GROUP BY runtime, configuration, compiler, tier, regime, run_id, method_id, fate, reason, is_inferred
)
SELECT * FROM fates
WHERE :by = 'fate' OR fate NOT IN ('kept', 'replaced', 'tool')
ORDER BY configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, regime NULLS LAST, n DESC, fate NULLS LAST,
         reason NULLS LAST, is_inferred NULLS LAST, method NULLS LAST, signature NULLS LAST, run_id NULLS LAST, median_life_ns NULLS LAST,
         code_bytes NULLS LAST
