SELECT 'Left out ' || count(*) || ' compilations that the recording itself caused'
       || CASE WHEN bool_or(r.instrumentation LIKE '%graal') THEN ', or Graal by running as Java code' ELSE '' END
       || '. A job takes them in with --param regime=all.' AS note,
       count(*) AS compilations
FROM compilations c
JOIN studied_runs r ON r.run_id = c.run_id
WHERE c.regime = 'recorder' AND c.status = 'ok' AND r.skips_recorder AND NOT r.is_bulk
HAVING count(*) > 0
