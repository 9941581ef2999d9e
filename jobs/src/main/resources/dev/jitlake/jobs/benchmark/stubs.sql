-- The measuring loops that JMH generates. Only a VM that ran a benchmark has met its loop.
SELECT DISTINCT run_id, full_name FROM methods WHERE contains(full_name, '_jmhStub') ORDER BY run_id, full_name
