-- question: Which inline and tail-call decisions flipped, or changed their reason, between two sets of runs?
-- about: `change` is `flipped` for another outcome and `reason` for the same outcome with another reason. A row with a
--   `site_id` is one site; the calls inside a body that only one side inlined have no counterpart and no row. Inexact
--   sites have no `site_id` and are counted: a row gives `base_n` and `head_n` for one root, callee and verdict, and its
--   `change` is `count` if the callee only gained or only lost sites. The roots whose code size moved most come first.
--   OpenJ9 prints no refusals, so there the other outcome is `not inlined`.
-- param: top count = 0 -- Rows for each group; 0 gives all.
-- notes: servers
-- empty: No decision differs between the sides; n_decided of the job diff says how many methods could be compared.
WITH names AS (
    -- An id is a hash of the name, so any run that has it can supply the name.
    SELECT method_id, min(full_name) AS full_name, min(signature) AS signature
    FROM methods
    WHERE run_id IN (SELECT run_id FROM compared_runs)
    GROUP BY method_id
), described AS (
    SELECT s.*, root.full_name AS root, root.signature AS root_signature, caller.full_name AS caller, i.call_offset, i.depth,
           callee.full_name AS callee, callee.signature AS callee_signature, i.callee_bytes,
           abs(coalesce(head_code_bytes - base_code_bytes, head_jfr_code_bytes - base_jfr_code_bytes)) AS growth
    FROM compared_sites s
    JOIN compared_methods m ON m.grp = s.grp AND m.method_id = s.method_id
    LEFT JOIN inlines i ON i.run_id = CASE WHEN s.base_ordinal IS NULL THEN m.head_run_id ELSE m.base_run_id END
                       AND i.compile_id = CASE WHEN s.base_ordinal IS NULL THEN m.head_compile_id ELSE m.base_compile_id END
                       AND i.ordinal = CASE WHEN NOT s.is_tail_call THEN coalesce(s.base_ordinal, s.head_ordinal) END
    LEFT JOIN names root ON root.method_id = s.method_id
    LEFT JOIN names caller ON caller.method_id = i.caller_id
    LEFT JOIN names callee ON callee.method_id = s.callee_key
), ranked AS (
    SELECT *, row_number() OVER (
                  PARTITION BY grp
                  ORDER BY CASE change WHEN 'flipped' THEN 0 WHEN 'reason' THEN 1 ELSE 2 END, growth DESC NULLS LAST,
                           root NULLS LAST, method_id, is_tail_call, base_ordinal NULLS LAST, head_ordinal NULLS LAST,
                           callee NULLS LAST, callee_key,
                           head_n - base_n, coalesce(base_outcome, head_outcome), coalesce(base_reason, head_reason) NULLS LAST) AS place
    FROM described
)
SELECT /* cell */ runtime, compiler, tier, tier_name, regime, CASE WHEN is_tail_call THEN 'tail call' ELSE 'inline' END AS kind,
       change, base_outcome, head_outcome, base_n, head_n, callee, callee_bytes, root, base_reason, head_reason,
       caller, call_offset, depth, site_id, root_signature, callee_signature
FROM ranked r
JOIN compared_groups g ON g.grp = r.grp
WHERE :top = 0 OR place <= :top
ORDER BY r.grp, place
