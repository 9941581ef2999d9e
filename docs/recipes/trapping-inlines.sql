-- question: Which inlined methods make their roots trap?
-- about: A trap in an inlined method can throw away the code of the whole root, in each root that holds a copy.
SELECT d.run_id, compiler, tier, regime, any_value(m.full_name) AS inlined_method, d.reason, count(*) AS n,
       count(DISTINCT c.method_id) AS roots
FROM deopts d
JOIN studied_compilations c ON c.run_id = d.run_id AND c.compile_id = d.compile_id
JOIN methods m ON m.run_id = d.run_id AND m.method_id = d.method_id
WHERE d.method_id <> c.method_id
GROUP BY d.run_id, compiler, tier, regime, d.method_id, d.reason
ORDER BY roots DESC, n DESC, d.run_id, compiler, tier, regime, d.method_id, d.reason
LIMIT 20
