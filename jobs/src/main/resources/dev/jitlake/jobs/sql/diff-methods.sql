-- question: Which methods grew or shrank the most between two sets of runs?
-- about: `change` is `regression` if the `measure` rose and `improvement` if it fell, each ranked by `delta` (head - base).
--   Then come the other methods that `diff` counts: `changed` in something else, `unsteady`, `unchecked`, `base only` and
--   `head only`. `n` is the number of methods with that `change`. Times in 1 ms steps are not ranked, and one method's
--   time is noisy without repeats.
-- param: measure code_bytes|jfr_code_bytes|inlines|jit_time_ns = code_bytes -- What to rank by.
-- param: top count = 10 -- Rows for each group and change.
-- notes: servers remote-times
-- empty: No method differs between the sides; the job diff says how many were compared.
WITH measured AS (
    SELECT *, CASE :measure WHEN 'code_bytes' THEN base_code_bytes WHEN 'jfr_code_bytes' THEN base_jfr_code_bytes
                   WHEN 'inlines' THEN base_inlines ELSE CASE WHEN time_source <> 'log' THEN base_jit_time_ns END END AS base,
           CASE :measure WHEN 'code_bytes' THEN head_code_bytes WHEN 'jfr_code_bytes' THEN head_jfr_code_bytes
                WHEN 'inlines' THEN head_inlines ELSE CASE WHEN time_source <> 'log' THEN head_jit_time_ns END END AS head
    FROM compared_methods
), named AS (
    SELECT d.*, m.full_name AS method, m.signature, head - base AS delta,
           CASE WHEN head > base THEN 'regression' WHEN head < base THEN 'improvement' ELSE state END AS change
    FROM measured d
    LEFT JOIN methods m ON m.run_id = coalesce(base_run_id, head_run_id) AND m.method_id = d.method_id
    WHERE head <> base OR state <> 'same'
), ranked AS (
    SELECT *, count(*) OVER (PARTITION BY grp, change) AS n,
           row_number() OVER (PARTITION BY grp, change
                              ORDER BY abs(delta) DESC NULLS LAST, method NULLS LAST, signature NULLS LAST, method_id) AS place
    FROM named
), flipped AS (
    SELECT grp, method_id, sum(flips) AS flips FROM compared_sites GROUP BY grp, method_id
)
SELECT /* cell */ runtime, compiler, tier, tier_name, regime, change, place, n, method, delta,
       head / nullif(base, 0) AS ratio, base_code_bytes, head_code_bytes, base_inlines, head_inlines,
       CASE WHEN decisions_differ IS NOT NULL THEN cast(coalesce(flips, 0) AS BIGINT) END AS sites_flipped,
       CASE WHEN time_source <> 'log' THEN base_jit_time_ns END AS base_jit_time_ns,
       CASE WHEN time_source <> 'log' THEN head_jit_time_ns END AS head_jit_time_ns,
       base_jfr_code_bytes, head_jfr_code_bytes, signature
FROM ranked r
JOIN compared_groups g ON g.grp = r.grp
LEFT JOIN flipped f ON f.grp = r.grp AND f.method_id = r.method_id
WHERE place <= :top
ORDER BY r.grp, CASE change WHEN 'regression' THEN 0 WHEN 'improvement' THEN 1 WHEN 'changed' THEN 2 ELSE 3 END, change, place
