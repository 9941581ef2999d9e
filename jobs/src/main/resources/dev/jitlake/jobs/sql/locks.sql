-- question: Which locks did C2 remove, and on which grounds?
-- about: One row per lock and `kind`. Only `lock` is the work of escape analysis; a `nested_lock` was held already, and a
--   `coarsened_lock` merged with the one before. It went in `n_removed` of the methods' last compilations, over all repeats,
--   such as that of `removed_in`. A synchronized method's lock has no offset or line. No trace lists the locks that stayed.
--   `include` and `exclude` go by the `method`.
-- param: top count = 10 -- Rows for each program, configuration and kind; 0 gives all.
-- shows: method+line+kind+n_removed, source_file, call_offset
-- optional: configuration program source_file line
-- notes: eliminations, lines
-- empty: No log of C2's lists a removed lock.
WITH sites AS (
    SELECT configuration, program, program_id, forced_compiler, f.regime, kind, e.method_id, e.call_offset,
           max(m.full_name) AS method, max(m.signature) AS signature, max(m.source_file) AS source_file, max(line) AS line,
           count(DISTINCT (e.run_id, e.compile_id)) AS n_removed, max_by(r.full_name, (e.run_id, e.compile_id)) AS removed_in,
           max(e.run_id) AS run_id, max_by(e.compile_id, (e.run_id, e.compile_id)) AS compile_id
    FROM eliminations e
    JOIN final_c2_code f ON f.run_id = e.run_id AND f.compile_id = e.compile_id
    JOIN run_configurations k ON k.run_id = e.run_id
    JOIN methods r ON r.run_id = f.run_id AND r.method_id = f.root_id
    LEFT JOIN methods m ON m.run_id = e.run_id AND m.method_id = e.method_id
    LEFT JOIN source_lines l ON l.run_id = e.run_id AND l.method_id = e.method_id AND l.call_offset = e.call_offset
    ANTI JOIN left_out_methods o ON o.run_id = e.run_id AND o.method_id = e.method_id
    WHERE kind NOT IN ('allocation', 'boxing')
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY configuration, program_id, forced_compiler, regime, kind
                                 ORDER BY n_removed DESC, method NULLS LAST, signature NULLS LAST, call_offset NULLS LAST,
                                          method_id NULLS LAST) AS place
    FROM sites
)
SELECT 'hotspot' AS runtime, configuration, program, regime, kind, place, method, source_file, line, n_removed, removed_in,
       call_offset, signature, run_id, compile_id
FROM ranked
WHERE :top = 0 OR place <= :top
ORDER BY forced_compiler NULLS FIRST, program_id, configuration NULLS FIRST, regime DESC NULLS LAST, kind <> 'lock', kind, place
