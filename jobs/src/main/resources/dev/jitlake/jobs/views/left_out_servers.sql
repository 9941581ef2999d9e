-- The runs of a JITServer, if any other run of OpenJ9 is selected. A server repeats the compilations of its clients, so
-- jobs take it only when servers alone are selected.
SELECT run_id
FROM runs
WHERE labels['jitserver_role'] = 'server'
  AND EXISTS (SELECT 1 FROM runs WHERE runtime = 'openj9' AND labels['jitserver_role'] IS DISTINCT FROM 'server')
