-- The programs whose top tier is C2 on some sides and a JVMCI compiler on the others. The two are then one group, whose
-- `compiler` names the first side's first. A side that has both keeps them apart.
WITH tops AS (
    SELECT cell, program, side, min(compiler) AS compiler, count(DISTINCT compiler) AS compilers
    FROM studied_compilations c
    JOIN compared_runs r ON r.run_id = c.run_id
    WHERE compiler IN ('c2', 'jvmci')
    GROUP BY cell, program, side
)
SELECT cell, program, CASE min_by(compiler, side) WHEN 'c2' THEN 'c2 vs jvmci' ELSE 'jvmci vs c2' END AS compilers
FROM tops
GROUP BY cell, program
HAVING max(compilers) = 1 AND min(compiler) <> max(compiler)
