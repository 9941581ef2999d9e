SELECT 'On bulk runs only the forced compilations count; ' || count(*)
       || ' others are left out. A job takes them in with --param regime=all.' AS note,
       count(*) AS compilations
FROM compilations c
JOIN studied_runs r ON r.run_id = c.run_id
CROSS JOIN job_settings s
WHERE s.regime = 'auto' AND c.status = 'ok' AND r.studied_regime = 'forced' AND c.regime IS DISTINCT FROM 'forced'
HAVING count(*) > 0
