-- The value that each flag of `tune_dials` had, or NULL if no trace tells. A flag whose compiler did not run has no row.
SELECT d.flag, max(coalesce(l.value, try_cast(r.flags[d.flag] AS BIGINT))) AS recorded
FROM tune_dials d
JOIN (SELECT DISTINCT run_id, compiler FROM studied_compilations) c ON c.compiler = d.compiler
JOIN runs r ON r.run_id = c.run_id
LEFT JOIN inline_limits l ON l.run_id = c.run_id AND l.flag = d.flag
GROUP BY d.flag
