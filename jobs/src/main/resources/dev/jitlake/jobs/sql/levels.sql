-- question: How much did OpenJ9 compile at each optimisation level, and how much of it remotely?
-- about: `compilations` counts as OpenJ9 does: the successes, with those that are `aot`, `profiled`, `dlt`, `jni` or
--   `from_aot_cache`, and without the `failed` and the `loaded`. `remote_compilations` are those of them that a JITServer
--   did. Times are wall times, a remote one with the network, and leave out what came from a cache; `n_local_timed` and
--   `n_remote_timed` count them, and `jit_time_ns` is NULL where there are both.
--   `inlines` is over the `n_trees` compilations with a whole tree. A run with a verbose log is
--   counted from that alone. One with only console statistics has the `instrumentation` `statistics`, and no times or sizes.
-- shows: tier+level+compilations, remote_share, code_bytes, local_median_ns+n_local_timed, remote_median_ns+n_remote_timed, failed
-- optional: configuration
-- empty: Ingest OpenJ9's log from -Xjit:verbose={compilePerformance}, or its console output under TR_PrintCompStats=1.
WITH names AS (
    SELECT * FROM (VALUES (0, 'no-opt'), (1, 'cold'), (2, 'warm'), (3, 'hot'), (4, 'very-hot'), (5, 'scorching')) t(tier, name)
), ended AS (
    SELECT c.*, coalesce(n.name, c.tier_name) AS level, coalesce(is_remote, false) AS is_away,
           status IN ('ok', 'wrapper') OR (status = 'loaded' AND coalesce(is_remote, false) AND c.tier IS NOT NULL) AS is_counted,
           CASE WHEN status IN ('ok', 'wrapper') THEN jit_time_ns END AS time_ns
    FROM studied_attempts c
    LEFT JOIN names n ON n.tier = c.tier
    WHERE runtime = 'openj9' AND status <> 'unfinished'
), logged AS (
    SELECT configuration, instrumentation, tier, level, count(DISTINCT run_id) AS runs,
           count(*) FILTER (WHERE is_counted) AS compilations, count(*) FILTER (WHERE is_counted AND is_away) AS remote_compilations,
           sum(time_ns) AS jit_time_ns, sum(code_bytes) FILTER (WHERE is_counted) AS code_bytes,
           sum(time_ns) FILTER (WHERE NOT is_away) AS local_time, count(time_ns) FILTER (WHERE NOT is_away) AS n_local_timed,
           sum(time_ns) FILTER (WHERE is_away) AS remote_time, count(time_ns) FILTER (WHERE is_away) AS n_remote_timed,
           median(CASE WHEN NOT is_away THEN time_ns END) AS local_median,
           median(CASE WHEN is_away THEN time_ns END) AS remote_median,
           sum(code_bytes) FILTER (WHERE is_counted AND NOT is_away) AS local_code,
           sum(code_bytes) FILTER (WHERE is_counted AND is_away) AS remote_code,
           sum(bytecode_bytes) FILTER (WHERE is_counted) AS bytecode_bytes,
           sum(inline_count) FILTER (WHERE is_counted) AS inlines, count(inline_count) FILTER (WHERE is_counted) AS n_trees,
           max(scratch_bytes) AS max_scratch_bytes,
           count(*) FILTER (WHERE is_counted AND tier_name LIKE 'AOT %') AS aot,
           count(*) FILTER (WHERE is_counted AND tier_name LIKE '%profiled %') AS profiled,
           count(*) FILTER (WHERE is_counted AND is_osr) AS dlt, count(*) FILTER (WHERE status = 'wrapper') AS jni,
           count(*) FILTER (WHERE is_counted AND status = 'loaded') AS from_aot_cache,
           count(*) FILTER (WHERE status = 'failed') AS failed, count(*) FILTER (WHERE status = 'loaded' AND NOT is_counted) AS loaded
    FROM ended
    GROUP BY configuration, instrumentation, tier, level
), printed AS (
    SELECT r.configuration, 'statistics' AS instrumentation, coalesce(n.tier, try_cast(k.key AS INT)) AS tier, k.key AS level,
           count(DISTINCT k.run_id) AS runs, sum(k.value) FILTER (WHERE k.name = 'compilations') AS compilations,
           sum(k.value) FILTER (WHERE k.name = 'remote_compilations') AS remote_compilations
    FROM counters k
    JOIN studied_runs r ON r.run_id = k.run_id
    LEFT JOIN names n ON n.name = k.key
    ANTI JOIN ended e ON e.run_id = k.run_id
    WHERE r.runtime = 'openj9' AND r.studied_regime IS DISTINCT FROM 'forced' AND k.name IN ('compilations', 'remote_compilations')
      AND :include = '' AND :exclude = ''
    GROUP BY r.configuration, n.tier, k.key
), counted AS (
    SELECT configuration, instrumentation, tier, level, runs, compilations, remote_compilations FROM logged
    UNION ALL
    SELECT * FROM printed
)
SELECT c.configuration, c.instrumentation, c.tier, c.level, c.runs, cast(c.compilations AS BIGINT) AS compilations,
       cast(c.remote_compilations AS BIGINT) AS remote_compilations,
       c.remote_compilations / nullif(c.compilations, 0) AS remote_share,
       CASE WHEN n_local_timed = 0 OR n_remote_timed = 0 THEN cast(jit_time_ns AS BIGINT) END AS jit_time_ns,
       cast(code_bytes AS BIGINT) AS code_bytes,
       cast(local_time AS BIGINT) AS local_jit_time_ns, n_local_timed,
       cast(remote_time AS BIGINT) AS remote_jit_time_ns, n_remote_timed,
       cast(round(local_median) AS BIGINT) AS local_median_ns, cast(round(remote_median) AS BIGINT) AS remote_median_ns,
       cast(local_code AS BIGINT) AS local_code_bytes, cast(remote_code AS BIGINT) AS remote_code_bytes,
       cast(bytecode_bytes AS BIGINT) AS bytecode_bytes, cast(inlines AS BIGINT) AS inlines, n_trees, max_scratch_bytes,
       aot, profiled, dlt, jni, from_aot_cache, failed, loaded
FROM counted c
LEFT JOIN logged l
  ON l.configuration IS NOT DISTINCT FROM c.configuration AND l.instrumentation = c.instrumentation
 AND l.tier IS NOT DISTINCT FROM c.tier AND l.level IS NOT DISTINCT FROM c.level
ORDER BY c.configuration NULLS LAST, c.instrumentation DESC, c.tier NULLS LAST, c.level NULLS LAST
