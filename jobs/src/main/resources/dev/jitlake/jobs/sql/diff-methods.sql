-- question: Which methods grew or shrank the most between two sets of runs?
-- about: `change` is `regression` if the `measure` rose and `improvement` if it fell, each ranked by `delta` (head - base).
--   With repeats, that takes a change beyond the method's `spread`, the wider of the two sides' ranges, and ranges that do
--   not overlap. Otherwise it is `within spread`, as is a method that only one of a side's repeats compiled. Then come the
--   other methods that `diff` counts: `changed` in something else, `unsteady`, `unchecked`, `base only` and `head only`.
--   `n` is the number of methods with that `change`. Times in 1 ms steps are not ranked.
-- param: measure code_bytes|jfr_code_bytes|inlines|jit_time_ns = code_bytes -- What to rank by.
-- param: top count = 10 -- Rows for each group and change; 0 gives all.
-- param: tier integer = -1 -- Only this tier, such as 4 for C2. Negative takes all.
-- shows: method+delta, ratio, base_code_bytes+head_code_bytes, sites_flipped, base_inlines+head_inlines
-- groups: change n
-- optional: program spread
-- notes: servers remote-times
-- empty: No method differs between the sides; the job diff says how many were compared.
WITH observed AS (
    SELECT grp, method_id, side,
           CASE :measure WHEN 'code_bytes' THEN code_bytes WHEN 'jfr_code_bytes' THEN jfr_code_bytes ELSE inline_count END AS figure
    FROM compared_compilations
    WHERE alias_id IS NULL AND :measure <> 'jit_time_ns'
    UNION ALL
    SELECT grp, method_id, side, jit_time_ns FROM compared_times WHERE :measure = 'jit_time_ns'
), ranges AS (
    SELECT grp, method_id, min(figure) AS low, max(figure) AS high, max(count(figure)) OVER (PARTITION BY grp, side) > 1 AS has_repeats,
           count(figure) AS seen
    FROM observed
    GROUP BY grp, method_id, side
), spreads AS (
    SELECT grp, method_id, CASE WHEN bool_or(seen > 1) THEN max(high - low) END AS spread,
           max(low) > min(high) AND bool_and(seen > 1 OR NOT has_repeats) AS are_apart
    FROM ranges
    GROUP BY grp, method_id
), measured AS (
    SELECT *, CASE :measure WHEN 'code_bytes' THEN base_code_bytes WHEN 'jfr_code_bytes' THEN base_jfr_code_bytes
                   WHEN 'inlines' THEN base_inlines ELSE CASE WHEN time_source <> 'log' THEN base_jit_time_ns END END AS base,
           CASE :measure WHEN 'code_bytes' THEN head_code_bytes WHEN 'jfr_code_bytes' THEN head_jfr_code_bytes
                WHEN 'inlines' THEN head_inlines ELSE CASE WHEN time_source <> 'log' THEN head_jit_time_ns END END AS head
    FROM compared_methods
), named AS (
    SELECT d.*, total, cell, runtime, compiler, tier, tier_name, regime, program, m.full_name AS method, m.signature, spread,
           head - base AS delta,
           CASE WHEN head <> base AND NOT (are_apart AND abs(head - base) > coalesce(spread, 0)) THEN 'within spread'
                WHEN head > base THEN 'regression' WHEN head < base THEN 'improvement' ELSE state END AS change
    FROM measured d
    JOIN compared_groups g ON g.grp = d.grp
    LEFT JOIN spreads s ON s.grp = d.grp AND s.method_id = d.method_id
    LEFT JOIN methods m ON m.run_id = coalesce(base_run_id, head_run_id) AND m.method_id = d.method_id
    WHERE head <> base OR state <> 'same'
), ranked AS (
    SELECT *, count(*) OVER (PARTITION BY total, change) AS n,
           row_number() OVER (PARTITION BY total, change
                              ORDER BY CASE WHEN change <> 'within spread' THEN abs(delta) END DESC NULLS LAST,
                                       method NULLS LAST, signature NULLS LAST, method_id, grp) AS place
    FROM named
), flipped AS (
    SELECT grp, method_id, sum(flips) AS flips FROM compared_sites GROUP BY grp, method_id
)
SELECT /* cell */ runtime, compiler, tier, tier_name, regime, change, place, n, program, method, delta, spread,
       head / nullif(base, 0) AS ratio, base_code_bytes, head_code_bytes, base_inlines, head_inlines,
       CASE WHEN decisions_differ IS NOT NULL THEN cast(coalesce(flips, 0) AS BIGINT) END AS sites_flipped,
       CASE WHEN time_source <> 'log' THEN base_jit_time_ns END AS base_jit_time_ns,
       CASE WHEN time_source <> 'log' THEN head_jit_time_ns END AS head_jit_time_ns,
       base_jfr_code_bytes, head_jfr_code_bytes, signature
FROM ranked r
LEFT JOIN flipped f ON f.grp = r.grp AND f.method_id = r.method_id
WHERE (:top = 0 OR place <= :top) AND (:tier < 0 OR tier = :tier)
ORDER BY total, CASE change WHEN 'regression' THEN 0 WHEN 'improvement' THEN 1 WHEN 'changed' THEN 2 ELSE 3 END, change, place
