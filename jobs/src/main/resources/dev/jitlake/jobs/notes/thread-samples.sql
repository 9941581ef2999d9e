SELECT DISTINCT '.NET samples a thread whether it runs or waits, so its CPU samples include sleeping and blocking.' AS note
FROM runs
WHERE runtime = 'coreclr' AND run_id IN (SELECT run_id FROM samples WHERE kind = 'cpu')
