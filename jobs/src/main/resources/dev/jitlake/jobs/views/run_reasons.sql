-- The reasons that a flag governs, one row per run and reason.
-- column: compiler -- The compiler that gives the reason.
-- column: reason -- Its text, as in `inlines`.
-- column: flag -- As in `reasons`, except in a run whose FreqInlineSize is not above MaxInlineSize. There C2 says `too big`
--   of hot sites too, so that its flag is `MaxInlineSize or FreqInlineSize`.
WITH sizes AS (
    SELECT run_id, max(value) FILTER (WHERE flag = 'FreqInlineSize') <= max(value) FILTER (WHERE flag = 'MaxInlineSize') AS are_crossed
    FROM inline_limits
    GROUP BY run_id
)
SELECT u.run_id, compiler, reason,
       CASE WHEN are_crossed AND compiler = 'c2' AND reason = 'too big' THEN 'MaxInlineSize or FreqInlineSize' ELSE flag END AS flag
FROM runs u
LEFT JOIN sizes s ON s.run_id = u.run_id
CROSS JOIN reasons
WHERE flag IS NOT NULL
