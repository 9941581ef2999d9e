-- question: How many methods did each run compile and tier up, and what did that cost?
-- about: One row per process, with all its compilations but the `methods_for_recorder`, which the recording itself caused;
--   `methods_forced` of them were forced by a bulk driver. On .NET the
--   first three figures are the runtime's own: compilations begun, the sum of the counts in the background compiler's Stop
--   events, and the bytes allocated for code, less those of the recorder. With a filter, and on other runtimes, they are counted over the stored
--   compilations: `methods_tiered` is then the recompilations for a higher tier, OSR aside. HotSpot reports no allocation.
--   `code_bytes`, `jit_time_ns` (over `n_timed`) and `tiers` cover the compilations with status `ok`. The times of a JITServer
--   stand apart, in `remote_jit_time_ns`. A frozen pass is no process, and has no row.
-- shows: methods_jitted, methods_tiered, code_bytes, jit_time_ns+n_timed, jit_allocated_bytes, methods_forced, complete
-- groups: run_id
-- optional: configuration remote_jit_time_ns
-- notes: censored servers
-- empty: Ingest a trace of a process, such as one that jitlake capture records without --frozen.
WITH attempted AS (
    SELECT c.*, c.status = 'ok' AS is_ok,
           CASE WHEN c.compiler = 'ryujit' THEN c.is_promotion
                ELSE c.tier > min(CASE WHEN c.status = 'ok' AND NOT c.is_osr THEN c.tier END)
                    OVER (PARTITION BY c.run_id, c.method_id ORDER BY c.compile_id) END AS is_tiered
    FROM compilations c
    WHERE c.status IN ('ok', 'failed', 'unfinished')
), begun AS (
    SELECT *, is_ok AND NOT coalesce(is_remote, false) AS is_local FROM attempted WHERE regime IS DISTINCT FROM 'recorder'
), recorded AS (
    SELECT run_id, count(*) AS jitted, count(*) FILTER (WHERE is_ok AND is_tiered AND NOT is_osr) AS tiered,
           cast(sum(allocated_bytes) AS BIGINT) AS allocated
    FROM attempted
    WHERE regime = 'recorder'
    GROUP BY run_id
), totals AS (
    SELECT run_id, count(*) AS jitted, count(*) FILTER (WHERE is_ok AND is_tiered AND NOT is_osr) AS tiered,
           count(*) FILTER (WHERE regime = 'forced') AS forced,
           cast(sum(allocated_bytes) AS BIGINT) AS allocated,
           cast(sum(code_bytes) FILTER (WHERE is_ok) AS BIGINT) AS code_bytes,
           cast(sum(jit_time_ns) FILTER (WHERE is_local) AS BIGINT) AS jit_time_ns, count(jit_time_ns) FILTER (WHERE is_local) AS n_timed,
           cast(sum(jit_time_ns) FILTER (WHERE is_ok AND is_remote) AS BIGINT) AS remote_jit_time_ns,
           min(time_source) FILTER (WHERE is_ok) AS first_source, max(time_source) FILTER (WHERE is_ok) AS last_source
    FROM begun
    GROUP BY run_id
), per_tier AS (
    SELECT run_id, coalesce(tier_name, 'tier ' || cast(tier AS STRING), compiler, 'unknown') || ': ' || count(*) AS entry,
           row_number() OVER (PARTITION BY run_id ORDER BY tier NULLS LAST, tier_name NULLS LAST, compiler NULLS LAST) AS place
    FROM begun
    WHERE is_ok
    GROUP BY run_id, tier, tier_name, compiler
), tier_lists AS (
    -- The engines share no ordered string_agg.
    SELECT run_id, concat_ws(', ', max(entry) FILTER (WHERE place = 1), max(entry) FILTER (WHERE place = 2),
           max(entry) FILTER (WHERE place = 3), max(entry) FILTER (WHERE place = 4), max(entry) FILTER (WHERE place = 5),
           max(entry) FILTER (WHERE place = 6), max(entry) FILTER (WHERE place = 7), max(entry) FILTER (WHERE place = 8),
           max(entry) FILTER (WHERE place = 9), max('...') FILTER (WHERE place > 9)) AS tiers
    FROM per_tier
    GROUP BY run_id
), reported AS (
    SELECT run_id, max(value) FILTER (WHERE name = 'methods_jitted') AS jitted,
           max(value) FILTER (WHERE name = 'methods_tiered') AS tiered,
           max(value) FILTER (WHERE name = 'jit_allocated_bytes') AS allocated
    FROM counters
    WHERE key IS NULL AND :include = '' AND :exclude = ''
    GROUP BY run_id
), known AS (
    SELECT run_id, count(allocated_bytes) > 0 AS has_allocations,
           count(CASE WHEN compiler = 'ryujit' THEN is_promotion ELSE tier > 0 END) > 0 AS has_tiers
    FROM unfiltered_compilations
    GROUP BY run_id
)
SELECT r.run_id, r.runtime, r.runtime_version, r.labels['target'] AS target, s.configuration,
       coalesce(p.jitted - coalesce(e.jitted, 0), t.jitted, CASE WHEN k.run_id IS NOT NULL THEN 0 END) AS methods_jitted,
       coalesce(p.tiered - coalesce(e.tiered, 0), CASE WHEN has_tiers THEN coalesce(t.tiered, 0) END) AS methods_tiered,
       coalesce(p.allocated - coalesce(e.allocated, 0),
                CASE WHEN has_allocations THEN coalesce(t.allocated, 0) END) AS jit_allocated_bytes,
       CASE WHEN k.run_id IS NOT NULL THEN coalesce(t.forced, 0) END AS methods_forced,
       t.code_bytes, t.jit_time_ns, coalesce(t.n_timed, 0) AS n_timed, t.remote_jit_time_ns,
       CASE WHEN first_source = last_source THEN first_source ELSE first_source || '+' || last_source END AS time_source,
       r.instrumentation, l.tiers, r.complete, CASE WHEN k.run_id IS NOT NULL THEN coalesce(e.jitted, 0) END AS methods_for_recorder
FROM runs r
JOIN run_configurations s ON s.run_id = r.run_id
LEFT JOIN recorded e ON e.run_id = r.run_id
LEFT JOIN reported p ON p.run_id = r.run_id
LEFT JOIN totals t ON t.run_id = r.run_id
LEFT JOIN tier_lists l ON l.run_id = r.run_id
LEFT JOIN known k ON k.run_id = r.run_id
ANTI JOIN left_out_servers o ON o.run_id = r.run_id
ANTI JOIN unfiltered_compilations f ON f.run_id = r.run_id AND f.regime = 'frozen'
WHERE r.kind = 'process' AND NOT coalesce(r.is_censored, false)
ORDER BY r.runtime NULLS LAST, target NULLS LAST, r.started_at NULLS LAST, r.run_id
