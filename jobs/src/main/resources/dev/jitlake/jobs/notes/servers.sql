SELECT 'Left out ' || count(*) || CASE WHEN count(*) = 1 THEN ' run' ELSE ' runs' END
       || ' of a JITServer, which repeats the compilations of its clients. Choose servers with --where jitserver_role=server' AS note,
       count(*) AS runs
FROM left_out_servers
HAVING count(*) > 0
