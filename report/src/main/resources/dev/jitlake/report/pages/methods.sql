-- How many pages a whole report has.
SELECT count(*) AS methods FROM methods
