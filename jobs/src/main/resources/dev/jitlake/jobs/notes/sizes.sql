SELECT 'Bytecode sizes are NULL in ' || count(*) || ' compilations known from JFR alone, which records none.'
       || ' Ingest again with --classpath (jars, folders, jrt), or add the compilation log.'
FROM studied_compilations
WHERE instrumentation = 'jfr' AND (bytecode_bytes IS NULL OR (inline_count > 0 AND inlined_bytes IS NULL))
HAVING count(*) > 0
