-- Common table expressions that end in `lasting`: the compilations, with `is_lasting` for each method's last code of its
-- highest tier, and the same for each OSR entry. C1's tier 1 is final, and so stands above its profiling tiers.
heights AS (
    SELECT *, 2 * (/* include /dev/jitlake/jobs/tree/height */) + CASE WHEN compiler = 'c1' AND tier = 1 THEN 5 ELSE 0 END AS height
    FROM compilations
), lasting AS (
    SELECT *, status = 'ok'
              AND height IS NOT DISTINCT FROM max(height) OVER (PARTITION BY method_id, regime, status)
              AND compile_id = max(compile_id) OVER (PARTITION BY method_id, regime, status, height, is_osr, osr_offset) AS is_lasting
    FROM heights
)
