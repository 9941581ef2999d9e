-- A log alone names only the flags that were set, so there a flag that some runs name and others lack differs too.
WITH differing AS (
    SELECT f.flag
    FROM studied_runs r
    CROSS JOIN (SELECT DISTINCT flag FROM reasons WHERE flag IS NOT NULL AND flag <> 'CompileCommand') f
    WHERE r.kind <> 'results'
    GROUP BY r.runtime, r.runtime_version, f.flag
    HAVING count(DISTINCT r.flags[f.flag]) > 1
        OR (count(r.flags[f.flag]) FILTER (WHERE r.instrumentation = 'log') > 0 AND count(r.flags[f.flag]) < count(*))
)
SELECT DISTINCT 'The selected runs differ in ' || flag || '; to keep them apart, choose with --where.' AS note
FROM differing
ORDER BY note
