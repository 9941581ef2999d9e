-- The methods that a job's `include` and `exclude` leave out. An unknown namespace is in none that they can name.
SELECT run_id, method_id FROM methods WHERE false /* left out */
