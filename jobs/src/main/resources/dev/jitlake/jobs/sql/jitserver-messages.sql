-- question: Which messages did a JITServer and its clients exchange, and how many for each compilation?
-- about: One row per `role` and `type_name`, the commonest first. Each side counts the messages that it received, and the two
--   are never added. `total_messages`, `compilations` and their quotient `messages_per_compilation` are those of the role,
--   over its `runs`. As in OpenJ9, the compilations are a client's `compilationCode` messages and a server's
--   `compilationRequest` messages; without any, the averages are NULL. `type_per_compilation` is the average of the one type.
-- shows: type_name+messages, share, type_per_compilation, messages_per_compilation
-- groups: role compilations
-- optional: configuration
-- empty: Ingest the console output of a JITServer or a client that ran with TR_PrintJITServerMsgStats=1.
WITH figures AS (
    SELECT k.run_id, k.name, k.key, k.value, r.labels['jitserver_role'] AS role, s.configuration
    FROM counters k
    JOIN run_configurations s ON s.run_id = k.run_id
    JOIN runs r ON r.run_id = k.run_id
    WHERE k.name IN ('jitserver_messages', 'jitserver_messages_total')
), totals AS (
    SELECT role, configuration, count(DISTINCT run_id) AS runs, cast(sum(value) FILTER (WHERE key IS NULL) AS BIGINT) AS total_messages,
           cast(coalesce(sum(value) FILTER (WHERE key = CASE role WHEN 'server' THEN 'compilationRequest' ELSE 'compilationCode' END), 0)
                AS BIGINT) AS compilations
    FROM figures
    GROUP BY role, configuration
), types AS (
    SELECT role, configuration, key AS type_name, cast(sum(value) AS BIGINT) AS messages
    FROM figures
    WHERE key IS NOT NULL
    GROUP BY role, configuration, key
)
SELECT t.role, t.configuration, type_name, messages, messages / nullif(total_messages, 0) AS share,
       messages / nullif(compilations, 0) AS type_per_compilation, total_messages, compilations,
       total_messages / nullif(compilations, 0) AS messages_per_compilation, runs
FROM totals t
LEFT JOIN types y ON y.role IS NOT DISTINCT FROM t.role AND y.configuration IS NOT DISTINCT FROM t.configuration
ORDER BY t.role NULLS LAST, t.configuration NULLS LAST, messages DESC NULLS LAST, type_name NULLS LAST
