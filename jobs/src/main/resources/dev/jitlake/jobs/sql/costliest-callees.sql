-- question: Which callees add the most bytecode to the methods that inline them?
-- about: `inlined_bytes` is the callee's own size summed over the `n` sites that inlined it; what it inlines in turn
--   counts for those callees. `n_unknown_size` of the sites have no size, and `share` is of the group's known bytes.
--   Callees are told apart by name and signature, so like-named methods of hidden classes share a row.
--   `include` and `exclude` go by the `callee`, and leave the shares as they are.
-- param: top count = 10 -- Rows for each group; 0 gives all.
-- shows: callee+inlined_bytes+n, share, n_unknown_size, signature
-- notes: sizes
-- optional: configuration
-- empty: Ingest a .NET capture, a compilation log, or a JFR recording made with datasets/jit.jfc together with --classpath.
WITH per_id AS (
    -- An id is a hash of the name, so any one run that has it can supply the name.
    SELECT runtime, configuration, compiler, tier, tier_name, regime, callee_id, min(run_id) AS run_id,
           count(*) AS n, count(callee_bytes) AS n_sized, sum(callee_bytes) AS bytes
    FROM studied_inlines
    WHERE outcome = 'inlined'
    GROUP BY ALL
), named AS (
    SELECT runtime, configuration, compiler, tier, tier_name, regime, m.full_name AS callee, m.signature,
           o.run_id IS NULL AND (callee_id IS NOT NULL OR :include = '') AS is_chosen,
           cast(sum(n) AS BIGINT) AS n, cast(sum(n - n_sized) AS BIGINT) AS n_unknown_size,
           cast(sum(bytes) AS BIGINT) AS inlined_bytes
    FROM per_id p
    LEFT JOIN methods m ON m.run_id = p.run_id AND m.method_id = p.callee_id
    LEFT JOIN left_out_methods o ON o.run_id = p.run_id AND o.method_id = p.callee_id
    GROUP BY ALL
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime, is_chosen
                                 ORDER BY inlined_bytes DESC NULLS LAST, n DESC, callee NULLS LAST, signature NULLS LAST) AS place,
           inlined_bytes / nullif(sum(inlined_bytes) OVER (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime), 0) AS share
    FROM named
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, place, callee, n, n_unknown_size, inlined_bytes, share, signature
FROM ranked
WHERE is_chosen AND (:top = 0 OR place <= :top)
ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST, place
