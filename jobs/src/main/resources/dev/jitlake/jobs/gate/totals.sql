-- What diff adds up, for each program apart: the sums over the `n` methods of both sides, and over all.
-- param: tier integer = -1 -- Only this tier, such as 4 for C2. Negative takes all.
WITH common AS (
    SELECT grp, side, count(*) AS n, sum(code_bytes) AS code_bytes, sum(jfr_code_bytes) AS jfr_code_bytes, sum(inlines) AS inlines,
           sum(jit_time_ns) AS jit_time_ns
    FROM compared_medians
    WHERE is_common
    GROUP BY grp, side
)
SELECT /* cell */ program, runtime, compiler, tier, tier_name, regime, p.side, coalesce(n, 0) AS n, c.code_bytes,
       c.jfr_code_bytes, c.inlines, c.jit_time_ns, p.code_bytes AS all_code_bytes, p.jfr_code_bytes AS all_jfr_code_bytes,
       p.inlines AS all_inlines, p.jit_time_ns AS all_jit_time_ns
FROM compared_programs p
JOIN compared_groups g ON g.grp = p.grp
LEFT JOIN common c ON c.grp = p.grp AND c.side = p.side
WHERE :tier < 0 OR tier = :tier
ORDER BY p.grp, p.side
