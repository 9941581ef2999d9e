-- The reasons that a flag governs, one row per run and reason.
-- column: compiler -- The compiler that gives the reason.
-- column: reason -- Its text, as in `inlines`.
-- column: flag -- As in `reasons`, except in a run whose FreqInlineSize is not above MaxInlineSize. There C2 says `too big`
--   of hot sites too, so that its flag is `MaxInlineSize or FreqInlineSize`. A flag has the name that the run's release knows:
--   C1 got flags of its own in JDK 14, and RyuJIT its `JitInlineBudget` in .NET 10.
WITH sizes AS (
    SELECT run_id, max(value) FILTER (WHERE flag = 'FreqInlineSize') <= max(value) FILTER (WHERE flag = 'MaxInlineSize') AS are_crossed
    FROM inline_limits
    GROUP BY run_id
), releases AS (
    SELECT run_id, try_cast(regexp_extract(runtime_version, '^(1[.])?([0-9]+)', 2) AS INT) AS major FROM runs
)
SELECT u.run_id, compiler, reason,
       CASE WHEN are_crossed AND compiler = 'c2' AND reason = 'too big' THEN 'MaxInlineSize or FreqInlineSize'
            WHEN major < 14 AND flag LIKE 'C1Max%' THEN substr(flag, 3) ELSE flag END AS flag
FROM releases u
LEFT JOIN sizes s ON s.run_id = u.run_id
CROSS JOIN reasons
WHERE flag IS NOT NULL AND NOT (flag = 'JitInlineBudget' AND coalesce(major, 10) < 10)
