-- The calls that one side of a tuning inlined more often, and the other refused more often. Two runs differ by chance too,
-- so `is_governed` marks those whose refusal names a flag of `tune_flags`, or that its directives forced.
-- param: rank heat|size = size -- With heat, the hottest new inlines come first. The rest go by the bytecode that moved.
WITH decisions AS (
    SELECT i.compiler, i.callee_bytes, coalesce(i.site_count, i.call_count) AS call_count,
           i.outcome, i.callee_id, i.run_id, r.labels['side'] = 'winner' AS is_winner,
           coalesce(i.cached_cause, i.reason) AS reason, coalesce(i.caller_id, i.root_id) AS caller_id, i.call_offset,
           EXISTS (SELECT 1 FROM tune_flags f
                   WHERE CASE WHEN i.outcome = 'inlined' THEN f.flag = 'directives' AND i.reason_class = 'directive' AND r.labels['side'] = 'winner'
                              ELSE contains(' ' || coalesce(i.limit_flag, g.flag) || ' ', ' ' || f.flag || ' ') END) AS is_governed
    FROM studied_final_inlines i
    JOIN runs r ON r.run_id = i.run_id
    LEFT JOIN run_reasons g ON g.run_id = i.run_id AND g.compiler = i.compiler AND g.reason = coalesce(i.cached_cause, i.reason)
    WHERE i.outcome IN ('inlined', 'refused')
), sites AS (
    SELECT compiler, caller_id, call_offset, callee_id, max(callee_bytes) AS callee_bytes, max(call_count) AS call_count,
           count(*) FILTER (WHERE outcome = 'inlined' AND NOT is_winner) AS default_inlines,
           count(*) FILTER (WHERE outcome = 'inlined' AND is_winner) AS winner_inlines,
           bool_or(is_governed AND (outcome = 'inlined' OR NOT is_winner)) AS was_governed,
           bool_or(is_governed AND outcome = 'refused' AND is_winner) AS is_governed,
           coalesce(min(reason) FILTER (WHERE outcome = 'refused' AND NOT is_winner AND is_governed),
                    min(reason) FILTER (WHERE outcome = 'refused' AND NOT is_winner)) AS default_reason,
           coalesce(min(reason) FILTER (WHERE outcome = 'refused' AND is_winner AND is_governed),
                    min(reason) FILTER (WHERE outcome = 'refused' AND is_winner)) AS winner_reason
    FROM decisions
    GROUP BY compiler, caller_id, call_offset, callee_id
), moved AS (
    SELECT compiler, caller_id, call_offset, callee_id, callee_bytes, call_count, default_inlines, winner_inlines,
           CASE WHEN winner_inlines > default_inlines THEN default_reason ELSE winner_reason END AS reason,
           CASE WHEN winner_inlines > default_inlines THEN was_governed ELSE is_governed END AS is_governed
    FROM sites
    WHERE winner_inlines <> default_inlines
), heat AS (
    SELECT method_id, callee_id, sum(total_weight) AS samples
    FROM samples s
    JOIN runs r ON r.run_id = s.run_id
    WHERE s.kind = 'cpu' AND r.labels['side'] = 'default'
    GROUP BY method_id, callee_id
), names AS (
    SELECT method_id, min(full_name) AS full_name FROM methods GROUP BY method_id
)
SELECT compiler, callee.full_name AS callee, caller.full_name AS caller, call_offset, callee_bytes, default_inlines,
       winner_inlines, reason, is_governed
FROM moved m
JOIN names caller ON caller.method_id = m.caller_id
JOIN names callee ON callee.method_id = m.callee_id
LEFT JOIN heat h ON h.method_id = m.caller_id AND h.callee_id = m.callee_id
WHERE reason IS NOT NULL
ORDER BY is_governed DESC,
         CASE WHEN :rank = 'heat' AND winner_inlines > default_inlines THEN (coalesce(samples, 0) + 1e0) * coalesce(call_count, 1) END DESC NULLS LAST,
         abs(winner_inlines - default_inlines) * callee_bytes DESC NULLS LAST, 2, 3, call_offset NULLS LAST, compiler
LIMIT 20
