-- What may be compared with itself across sides, numbered in the order of the output. The groups of several programs add
-- up to one `total`, which is a row of a job. A method must be on all `sides` of its total.
WITH present AS (
    SELECT *, dense_rank() OVER (ORDER BY cell, runtime NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST,
                                 regime NULLS LAST) AS total
    FROM (SELECT DISTINCT r.cell, runtime, coalesce(v.compilers, c.compiler) AS compiler, tier, tier_name, regime, r.program, side,
                 v.compilers IS NOT NULL AS are_rivals
          FROM studied_compilations c
          JOIN compared_runs r ON r.run_id = c.run_id
          LEFT JOIN compared_rivals v ON v.cell = r.cell AND v.program IS NOT DISTINCT FROM r.program AND c.compiler IN ('c2', 'jvmci')
          WHERE NOT is_osr) p
), spans AS (
    SELECT total, greatest(count(DISTINCT side), 2) AS sides FROM present GROUP BY total
)
SELECT row_number() OVER (ORDER BY p.total, program NULLS LAST) AS grp, p.total, cell, runtime, compiler, tier, tier_name, regime,
       program, sides, are_rivals
FROM present p
JOIN spans s ON s.total = p.total
GROUP BY p.total, cell, runtime, compiler, tier, tier_name, regime, program, sides, are_rivals
