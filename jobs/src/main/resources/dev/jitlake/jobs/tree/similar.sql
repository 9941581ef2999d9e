-- param: word text -- Lower-case text to look for in the names of compiled methods.
SELECT method || CASE WHEN bool_and(regime IS NOT DISTINCT FROM 'recorder') THEN ' (with --regime recorder)' ELSE '' END AS found
FROM compilations_named
WHERE status = 'ok' AND contains(lower(method), :word)
GROUP BY method
ORDER BY length(method), method
LIMIT 8
