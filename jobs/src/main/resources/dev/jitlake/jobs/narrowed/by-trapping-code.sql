-- A trap in code older than the recording has no root, and goes by the method that it fired in.
SELECT t.*
FROM /* table */ t
LEFT JOIN unfiltered_compilations c ON c.run_id = t.run_id AND c.compile_id = t.compile_id
ANTI JOIN left_out_methods o ON o.run_id = t.run_id AND o.method_id = coalesce(c.method_id, t.method_id)
