SELECT count(*) || ' compilations do not count in rates and shares, because their traces lack some or all inline decisions.'
FROM studied_compilations
WHERE inline_coverage <> 'all'
HAVING count(*) > 0
