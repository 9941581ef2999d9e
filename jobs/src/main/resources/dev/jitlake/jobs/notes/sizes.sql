SELECT 'Bytecode sizes are NULL in ' || count(*) || ' compilations known from JFR alone, which records none.'
       || ' Ingest again with --classpath (jars, folders, jrt), or add the compilation log.' AS note,
       count(*) AS compilations
FROM studied_compilations
WHERE instrumentation IN ('jfr', 'jfr+graal') AND (bytecode_bytes IS NULL OR (inline_count > 0 AND inlined_bytes IS NULL))
HAVING count(*) > 0
UNION ALL
SELECT 'The inlined IL size is NULL in ' || count(*) || ' .NET compilations, because a trace records no size of a callee.'
       || ' Ingest again with --assemblies or --il-sizes, covering every module that the process loaded.' AS note,
       count(*) AS compilations
FROM studied_compilations
WHERE runtime = 'coreclr' AND inline_count > 0 AND inlined_bytes IS NULL
HAVING count(*) > 0
