-- What may be compared with itself across sides, numbered in the order of the output. A method must be on all `sides`.
SELECT row_number() OVER (ORDER BY cell, runtime NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST,
                          regime NULLS LAST) AS grp,
       cell, runtime, compiler, tier, tier_name, regime, greatest(count(DISTINCT side), 2) AS sides
FROM studied_compilations c
JOIN compared_runs r ON r.run_id = c.run_id
WHERE NOT is_osr
GROUP BY cell, runtime, compiler, tier, tier_name, regime
