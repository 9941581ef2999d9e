-- A program outside the JDK needs class files of its own, whatever the JDK's gave.
SELECT 'Source files and lines are missing in ' || count(*) || CASE count(*) WHEN 1 THEN ' HotSpot run.' ELSE ' HotSpot runs.' END
       || ' Ingest again with --classpath (jars, folders, jrt) of the build that ran.' AS note,
       count(*) AS runs
FROM (
    SELECT run_id
    FROM (SELECT run_id, source_file, is_hidden OR split_part(namespace, '.', 1) IN ('java', 'javax', 'jdk', 'sun') AS is_library
          FROM methods
          WHERE run_id IN (SELECT run_id FROM runs WHERE runtime = 'hotspot')) m
    GROUP BY run_id
    HAVING count(source_file) = 0
        OR (count(*) FILTER (WHERE NOT is_library) > 0 AND count(source_file) FILTER (WHERE NOT is_library) = 0)
) r
HAVING count(*) > 0
