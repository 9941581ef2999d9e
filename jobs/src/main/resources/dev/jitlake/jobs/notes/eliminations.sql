SELECT count(*) || CASE count(*) WHEN 1 THEN ' run' ELSE ' runs' END
       || ' cannot tell what was removed: only the log of C2 lists that, and only if this release has read it.' AS note,
       count(*) AS runs
FROM (SELECT run_id FROM compilations GROUP BY run_id HAVING count(elimination_count) = 0) r
HAVING count(*) > 0
