-- param: word text -- Lower-case text to look for in the names of compiled methods.
SELECT DISTINCT method, length(method) AS letters
FROM compilations_named
WHERE status = 'ok' AND contains(lower(method), :word)
ORDER BY letters, method
LIMIT 8
