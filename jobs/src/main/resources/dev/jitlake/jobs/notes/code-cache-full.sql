SELECT 'The code cache of ' || count(*) || CASE WHEN count(*) = 1 THEN ' run' ELSE ' runs' END
       || ' was full, so the JIT stopped or threw code away. The job code-cache says when.'
       || ' Record again with a larger -XX:ReservedCodeCacheSize.' AS note,
       count(*) AS runs
FROM run_gaps
WHERE gap = 'code-cache-full'
HAVING count(*) > 0
