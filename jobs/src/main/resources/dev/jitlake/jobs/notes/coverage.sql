SELECT count(*) || ' compilations do not count in rates and shares, because their traces lack some or all inline decisions.' AS note,
       count(*) AS compilations
FROM studied_compilations
WHERE inline_coverage <> 'all'
HAVING count(*) > 0
UNION ALL
SELECT 'Of a HotSpot text, only the trees that are certain count. Those are more often small ones, so a log may give other rates.' AS note,
       count(*) AS compilations
FROM studied_compilations
WHERE instrumentation IN ('print', 'xlog') AND inline_coverage = 'partial'
HAVING count(*) > 0
