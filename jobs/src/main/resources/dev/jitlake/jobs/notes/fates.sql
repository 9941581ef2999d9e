SELECT count(*) || CASE count(*) WHEN 1 THEN ' HotSpot run does' ELSE ' HotSpot runs do' END
       || ' not show what became of compiled code. JFR needs datasets/jit.jfc for that,'
       || ' and a run that an earlier release stored needs ingest --refresh.' AS note,
       count(*) AS runs
FROM (SELECT run_id
      FROM compilations
      WHERE run_id IN (SELECT run_id FROM runs WHERE runtime = 'hotspot') AND regime IS DISTINCT FROM 'frozen'
      GROUP BY run_id
      HAVING count(fate) + count(installed_ns) = 0) r
HAVING count(*) > 0
