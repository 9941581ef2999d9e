SELECT 'In ' || compilations || ' forced compilations a trap for a class that could not be loaded cuts the code short, so'
       || ' their sizes and inlines are too low. Capture again with the missing libraries on --classpath.' AS note, compilations
FROM (SELECT cast(sum(value) AS BIGINT) AS compilations
      FROM counters k
      JOIN studied_runs r ON r.run_id = k.run_id
      WHERE name = 'compilations_cut_by_unloaded') s
WHERE compilations > 0
