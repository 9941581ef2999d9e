-- What the figures of a run lack, one row per run and gap. Each shows as a note of every job, and fails the gate.
-- column: gap -- `incomplete` (cut short, or with lost events), `censored`, `code-cache-full` or `missing-shards`.
-- column: amount -- The events lost, NULL if unknown; the times that the cache was full; or the shards of the run's capture
--   that are not in the lake.
-- column: capture -- For `missing-shards`, what the shards of one capture and configuration share.
WITH captures AS (
    SELECT s.key, max(s.value) - count(DISTINCT coalesce(cast(n.value AS STRING), s.run_id)) AS missing
    FROM lake_counters s
    LEFT JOIN lake_counters n ON n.run_id = s.run_id AND n.name = 'capture_shard_number'
    WHERE s.name = 'capture_shards'
    GROUP BY s.key
)
SELECT run_id, 'incomplete' AS gap, nullif(lost_events, 0) AS amount, cast(NULL AS STRING) AS capture
FROM runs
WHERE NOT complete
UNION ALL
SELECT run_id, 'censored', NULL, NULL FROM runs WHERE is_censored
UNION ALL
SELECT run_id, 'code-cache-full', value, NULL FROM counters WHERE name = 'code_cache_full' AND value > 0
UNION ALL
SELECT run_id, 'missing-shards', missing, k.key
FROM counters k
JOIN captures c ON c.key = k.key
WHERE name = 'capture_shards' AND missing > 0
