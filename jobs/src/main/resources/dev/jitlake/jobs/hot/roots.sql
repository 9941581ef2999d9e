-- param: callers text -- Full names, in any order and with anything between them.
-- The roots in which these callers' sites were refused. A hidden class has another name in every run, so it gets none.
WITH names AS (
    SELECT DISTINCT method_id, full_name, signature, identity = 'exact' AS is_exact FROM methods
), refused AS (
    SELECT DISTINCT compiler, tier, regime, caller_id, call_offset, callee_id, root_id
    FROM studied_final_inlines
    WHERE runtime = 'hotspot' AND outcome = 'refused'
      AND caller_id IN (SELECT method_id FROM names WHERE contains(:callers, full_name))
)
SELECT compiler, tier, regime, caller.full_name AS caller, caller.signature AS caller_signature, call_offset,
       callee.full_name AS callee, callee.signature AS callee_signature, root.full_name AS root, root.signature AS root_signature
FROM refused
LEFT JOIN names caller ON caller.method_id = caller_id
LEFT JOIN names callee ON callee.method_id = callee_id AND callee.is_exact
LEFT JOIN names root ON root.method_id = root_id AND root.is_exact
