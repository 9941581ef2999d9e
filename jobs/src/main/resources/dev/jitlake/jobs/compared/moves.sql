-- Where the head's calls were on the base, if an edit of their method has moved them; -1 for a new call. The calls to one
-- callee pair in their order. If there are more on one side, those with equal outcomes pair first, so that doubt makes no flip:
--
--   base   f@1 inlined                  g@9
--   head   f@4 refused   f@10 inlined   g@18      gives 4 -> -1, 10 -> 1 and 18 -> 9
WITH calls AS (
    SELECT cell, coalesce(program, '') AS program, caller_id, callee_key, side, call_offset,
           min(outcome) || max(outcome) AS outcomes, max(m.bytecode_bytes) AS caller_bytes,
           bool_and(inline_coverage = 'all') AS has_refusals
    FROM compared_decisions d
    JOIN compared_compilations c ON c.run_id = d.run_id AND c.compile_id = d.compile_id
    JOIN compared_groups g ON g.grp = c.grp
    LEFT JOIN methods m ON m.run_id = d.run_id AND m.method_id = d.caller_id
    WHERE site_exact AND NOT is_tail_call
    GROUP BY cell, g.program, caller_id, callee_key, side, call_offset
), counted AS (
    SELECT *, sum(2 * side - 1) OVER (PARTITION BY cell, program, caller_id, callee_key) AS surplus FROM calls
), judged AS (
    -- The same bytecode shows other calls under another profile. So without another length, only the same calls have moved.
    SELECT *, CASE WHEN surplus = 0 THEN '' ELSE outcomes END AS likeness,
           CASE WHEN min(caller_bytes) OVER w < max(caller_bytes) OVER w THEN true
                ELSE bool_and(has_refusals) OVER w AND surplus = 0
                     AND (bool_and(surplus = 0) OVER w OR bool_or(caller_bytes IS NULL) OVER w) END AS may_move
    FROM counted
    WINDOW w AS (PARTITION BY cell, program, caller_id)
), alike AS (
    SELECT *, row_number() OVER (PARTITION BY cell, program, caller_id, callee_key, likeness, side ORDER BY call_offset) AS nth
    FROM judged
    WHERE may_move
), sorted AS (
    SELECT *, CASE WHEN count(*) OVER (PARTITION BY cell, program, caller_id, callee_key, likeness, nth) = 2 THEN likeness
                   ELSE 'left over' END AS kind
    FROM alike
), paired AS (
    SELECT cell, program, caller_id, callee_key, max(call_offset) FILTER (WHERE side = 1) AS head_offset,
           coalesce(max(call_offset) FILTER (WHERE side = 0), -1) AS base_offset
    FROM (SELECT *, row_number() OVER (PARTITION BY cell, program, caller_id, callee_key, kind, side ORDER BY call_offset) AS pair
          FROM sorted) s
    GROUP BY cell, program, caller_id, callee_key, kind, pair
)
SELECT * FROM paired WHERE head_offset <> base_offset
