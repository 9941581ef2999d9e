-- HotSpot's size limits in the runs of each group. A log names only the flags that were set, so a missing one has its
-- default. C1 got a limit of its own in JDK 14; before that it obeyed MaxInlineSize.
WITH used AS (
    SELECT DISTINCT run_id, runtime, compiler, tier, tier_name, regime
    FROM studied_compilations
    WHERE runtime = 'hotspot' AND inline_coverage = 'all'
), versions AS (
    SELECT run_id, flags, try_cast(regexp_extract(runtime_version, '^([0-9]+)', 1) AS INT) < 14 AS is_old
    FROM runs
), limits AS (
    SELECT u.*, l.standard, v.flags,
           CASE WHEN l.flag = 'C1MaxInlineSize' AND v.is_old THEN 'MaxInlineSize' ELSE l.flag END AS flag
    FROM used u
    JOIN versions v ON v.run_id = u.run_id
    JOIN (VALUES ('c1', 'C1MaxInlineSize', 35), ('c2', 'MaxInlineSize', 35), ('c2', 'FreqInlineSize', 325))
        l(compiler, flag, standard) ON l.compiler = u.compiler
), settings AS (
    SELECT runtime, compiler, tier, tier_name, regime, flag,
           CASE WHEN flags[flag] IS NULL THEN standard ELSE try_cast(flags[flag] AS INT) END AS bytes
    FROM limits
)
SELECT runtime, compiler, tier, tier_name, regime, flag, bytes, count(*) AS runs
FROM settings
WHERE bytes IS NOT NULL
GROUP BY ALL
ORDER BY bytes, flag
