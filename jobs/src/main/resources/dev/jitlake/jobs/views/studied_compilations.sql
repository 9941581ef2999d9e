-- The rows of `studied_attempts` with status `ok`: what a job's statistics are over.
SELECT * FROM studied_attempts WHERE status = 'ok'
