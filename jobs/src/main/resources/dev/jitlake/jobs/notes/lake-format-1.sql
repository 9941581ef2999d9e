SELECT 'The first release stored ' || count(*) || CASE WHEN count(*) = 1 THEN ' run' ELSE ' runs' END
       || ', where the compilations of the recorder count as natural and CompileCommands as no setting.'
       || ' Read the traces again with jitlake ingest --refresh PATH.' AS note,
       count(*) AS runs
FROM runs
WHERE jit_settings IS NULL AND kind = 'process' AND (runtime = 'hotspot' OR contains(instrumentation, 'nettrace'))
HAVING count(*) > 0
