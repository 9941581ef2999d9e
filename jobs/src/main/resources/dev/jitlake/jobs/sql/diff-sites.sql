-- question: Which inline and tail-call decisions flipped, or changed their reason, between two sets of runs?
-- about: One row per site. `change` is `flipped` for another outcome and `reason` for the same outcome with another reason.
--   A site is followed if an edit moved it from `call_offset` to `head_call_offset`; the calls inside a body that only one
--   side inlined have no counterpart and no row. Inexact sites have no `site_id` and are paired by callee and verdict. One
--   that is left over has the change `count`, and 0 in `base_n` or `head_n`. The roots whose code size moved most come first.
--   OpenJ9 prints no refusals, so there the other outcome is `not inlined`. Between C2 and Graal, the rows are the calls
--   that one inlined and the other left. `line` is the head's, or the base's for a call that only the base has.
-- param: top count = 0 -- Rows for each program and group; 0 gives all.
-- param: tier integer = -1 -- Only this tier, such as 4 for C2. Negative takes all.
-- shows: callee+base_outcome+head_outcome, base_reason+head_reason, caller+line, callee_bytes, call_offset
-- groups: kind change root
-- optional: program source_file line
-- notes: servers lines
-- empty: No decision differs between the sides; n_decided of the job diff says how many methods could be compared.
WITH names AS (
    -- An id is a hash of the name, so any run that has it can supply the name.
    SELECT method_id, min(full_name) AS full_name, min(signature) AS signature
    FROM methods
    WHERE run_id IN (SELECT run_id FROM compared_runs)
    GROUP BY method_id
), described AS (
    SELECT s.*, root.full_name AS root, root.signature AS root_signature, caller.full_name AS caller,
           callee.full_name AS callee, callee.signature AS callee_signature, base_code_bytes, head_code_bytes,
           abs(coalesce(head_code_bytes - base_code_bytes, head_jfr_code_bytes - base_jfr_code_bytes)) AS growth,
           own.source_file, l.line
    FROM compared_sites s
    JOIN compared_methods m ON m.grp = s.grp AND m.method_id = s.method_id
    LEFT JOIN names root ON root.method_id = s.method_id
    LEFT JOIN names caller ON caller.method_id = s.caller_id
    LEFT JOIN names callee ON callee.method_id = s.callee_key
    LEFT JOIN compared_trees t
      ON t.grp = s.grp AND t.method_id = s.method_id AND t.is_typical AND t.side = CASE WHEN head_call_offset IS NULL THEN 0 ELSE 1 END
    LEFT JOIN methods own ON own.run_id = t.run_id AND own.method_id = s.caller_id
    LEFT JOIN source_lines l
      ON l.run_id = t.run_id AND l.method_id = s.caller_id AND l.call_offset = coalesce(head_call_offset, base_call_offset)
), ranked AS (
    SELECT *, row_number() OVER (
                  PARTITION BY grp
                  ORDER BY CASE change WHEN 'flipped' THEN 0 WHEN 'reason' THEN 1 ELSE 2 END, growth DESC NULLS LAST,
                           root NULLS LAST, method_id, is_tail_call, ordinal NULLS LAST, callee NULLS LAST, callee_key,
                           base_outcome NULLS LAST, head_outcome NULLS LAST, base_reason NULLS LAST, head_reason NULLS LAST) AS place
    FROM described
)
SELECT /* cell */ runtime, compiler, tier, tier_name, regime, program, CASE WHEN is_tail_call THEN 'tail call' ELSE 'inline' END AS kind,
       change, base_outcome, head_outcome, callee, base_callee_bytes, head_callee_bytes, root, base_reason, head_reason, caller,
       coalesce(base_call_offset, head_call_offset) AS call_offset, head_call_offset, depth, base_code_bytes, head_code_bytes,
       CASE WHEN base_outcome IS NULL THEN 0 ELSE 1 END AS base_n, CASE WHEN head_outcome IS NULL THEN 0 ELSE 1 END AS head_n,
       coalesce(base_callee_bytes, head_callee_bytes) AS callee_bytes, site_id, root_signature, callee_signature,
       source_file, line
FROM ranked r
JOIN compared_groups g ON g.grp = r.grp
WHERE (:top = 0 OR place <= :top) AND (:tier < 0 OR tier = :tier)
ORDER BY r.grp, place
