-- The allocations that C2 removed or that JFR sampled, one row per run, bytecode and class.
-- column: verdict -- `removed` from each copy of the method in all of `n_compiled`, and never sampled in the top tier; `partly removed` if it was
--   removed in any; else `kept` if it was sampled in the top tier, or `lower tiers only`. NULL if the samples' tier is unknown.
-- column: n_removed -- How many of `final_c2_code` removed it, from one inlined copy at least. NULL if the run cannot tell.
-- column: n_compiled -- How many of them hold the method, as the root or inlined. NULL if the run cannot tell.
-- column: removed_in -- The `compile_id` of the latest that removed it.
-- column: kept_in -- The `compile_id` of the top-tier code with the most sampled bytes.
-- column: top_tier_bytes -- Bytes sampled in code of tier 4. NULL in a run without allocation samples, and if the tier is unknown.
-- column: sampled_bytes -- Bytes sampled in any tier or the interpreter. NULL in a run without allocation samples.
WITH removals AS (
    SELECT run_id, compile_id, method_id, call_offset, type_name FROM eliminations WHERE kind IN ('allocation', 'boxing')
    UNION ALL
    -- Most boxes that C2 does not need go without a word: it never parses the `valueOf` that it had accepted.
    SELECT i.run_id, compile_id, caller_id, call_offset, split_part(full_name, '::', 1)
    FROM inlines i
    JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
    WHERE reason_class = 'replaced' AND method_name = 'valueOf' AND namespace = 'java.lang' AND type_name <> 'String'
), bodies AS (
    SELECT f.run_id, f.compile_id, method_id, count(*) AS copies
    FROM (SELECT run_id, compile_id, method_id FROM compilations
          UNION ALL
          SELECT run_id, compile_id, callee_id FROM inlines WHERE outcome = 'inlined') b
    JOIN final_c2_code f ON f.run_id = b.run_id AND f.compile_id = b.compile_id
    GROUP BY f.run_id, f.compile_id, method_id
), evidence AS (
    SELECT run_id, compile_id, method_id, call_offset, type_name, 1 AS removed, false AS is_top_tier, 0 AS sampled_bytes, true AS has_tier
    FROM removals
    UNION ALL
    SELECT a.run_id, a.compile_id, a.method_id, call_offset, type_name, 0, tier = 4, sampled_bytes, is_interpreted OR tier IS NOT NULL
    FROM allocations a
    LEFT JOIN compilations c ON c.run_id = a.run_id AND c.compile_id = a.compile_id
), per_code AS (
    -- A sample's code is inferred. If the log has every copy removed from it, the frame was C1's, or being deoptimized.
    SELECT e.run_id, e.method_id, call_offset, type_name, sum(sampled_bytes) AS sampled_bytes, bool_and(has_tier) AS has_tier,
           sum(removed) >= copies AS is_whole, CASE WHEN sum(removed) > 0 THEN e.compile_id END AS removed_in,
           CASE WHEN bool_or(is_top_tier) AND (copies IS NULL OR sum(removed) < copies) THEN e.compile_id END AS kept_in
    FROM evidence e
    LEFT JOIN bodies b ON b.run_id = e.run_id AND b.compile_id = e.compile_id AND b.method_id = e.method_id
    WHERE removed = 0 OR copies > 0
    GROUP BY e.run_id, e.compile_id, e.method_id, call_offset, type_name, copies
), sites AS (
    SELECT run_id, method_id, call_offset, type_name, count(removed_in) AS n_removed, max(removed_in) AS removed_in,
           count(*) FILTER (WHERE is_whole) AS n_whole,
           max_by(kept_in, (sampled_bytes, kept_in)) FILTER (WHERE kept_in IS NOT NULL) AS kept_in,
           sum(CASE WHEN kept_in IS NULL THEN 0 ELSE sampled_bytes END) AS top_tier_bytes, sum(sampled_bytes) AS sampled_bytes,
           bool_and(has_tier) AS has_tier, sum(sum(sampled_bytes)) OVER (PARTITION BY run_id) > 0 AS is_sampled
    FROM per_code
    GROUP BY run_id, method_id, call_offset, type_name
), telling_runs AS (
    SELECT run_id, min(regime) AS regime FROM final_c2_code GROUP BY run_id
)
SELECT s.run_id, s.method_id, call_offset, type_name, t.regime,
       CASE WHEN n_whole = n_compiled AND kept_in IS NULL THEN 'removed'
            WHEN n_removed > 0 THEN 'partly removed'
            WHEN kept_in IS NOT NULL THEN 'kept'
            WHEN has_tier THEN 'lower tiers only' END AS verdict,
       CASE WHEN t.run_id IS NOT NULL THEN n_removed END AS n_removed,
       CASE WHEN t.run_id IS NOT NULL THEN coalesce(n_compiled, 0) END AS n_compiled, removed_in, kept_in,
       CASE WHEN is_sampled AND (has_tier OR kept_in IS NOT NULL) THEN cast(top_tier_bytes AS BIGINT) END AS top_tier_bytes,
       CASE WHEN is_sampled THEN cast(sampled_bytes AS BIGINT) END AS sampled_bytes
FROM sites s
LEFT JOIN (SELECT run_id, method_id, count(*) AS n_compiled FROM bodies GROUP BY run_id, method_id) b
       ON b.run_id = s.run_id AND b.method_id = s.method_id
LEFT JOIN telling_runs t ON t.run_id = s.run_id
