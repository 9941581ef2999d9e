SELECT 'Dropped ' || count(*) || CASE WHEN count(*) = 1 THEN ' root' ELSE ' roots' END
       || ' whose token repeats within a version, as with generics, stubs or several assemblies in one series.' AS note,
       count(*) AS roots
FROM trial_roots
WHERE is_repeated
HAVING count(*) > 0
