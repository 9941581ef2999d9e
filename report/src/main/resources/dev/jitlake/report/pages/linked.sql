-- The methods that linked_names stand for, each in the first of its linked_runs that has it.
WITH found AS (
    SELECT m.run_id, m.method_id, rank() OVER (PARTITION BY n.id ORDER BY cast(r.place AS INT)) AS choice
    FROM linked_names n
    JOIN methods m ON m.full_name = n.name AND n.signature IN ('', m.signature)
    JOIN linked_runs r ON r.run_set = n.run_set AND r.run_id = m.run_id
)
SELECT DISTINCT run_id, method_id FROM found WHERE choice = 1
