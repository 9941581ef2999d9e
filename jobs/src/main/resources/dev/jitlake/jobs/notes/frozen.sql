SELECT 'A frozen pass compiles the same methods under any flag, while a real run would also compile others, such as the'
       || ' callees that are no longer inlined. So its sums are not the program''s totals, which take a capture without --frozen.' AS note
FROM compilations c
CROSS JOIN job_settings s
WHERE c.regime = 'frozen' AND s.regime IN ('auto', 'all', 'frozen')
HAVING count(*) > 0
