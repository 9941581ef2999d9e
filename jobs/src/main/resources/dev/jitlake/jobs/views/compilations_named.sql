-- The rows of `compilations`, with the root's name and the facts of the run.
-- column: method -- The root's `full_name`: `java.lang.String::hashCode`.
SELECT c.*, m.full_name AS method, m.signature,
       r.runtime, r.runtime_version, r.instrumentation, r.is_censored, r.labels
FROM compilations c
JOIN runs r ON r.run_id = c.run_id
LEFT JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
