/* include site-rows */
ORDER BY s.run_id, s.compile_id, s.ordinal
