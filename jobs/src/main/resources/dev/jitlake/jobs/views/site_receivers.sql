-- The profile of each virtual call, one row per run and bytecode: as the latest compilation that read it saw it.
-- column: dispatch -- What that compilation made of the call on the commonest type: `virtual call`, `guarded inline`,
--   `guarded call`, `intrinsic`, or `direct` if it found the target by other means. NULL on .NET.
-- column: site_count -- Profiled executions of the call. NULL for Graal and .NET.
-- column: top_type -- The commonest receiver that the profile names. C2's holds the first two that it met.
-- column: top_share -- Its part of the calls.
-- column: receivers -- Up to three types with their shares, such as `Square 50%, Strip 25%, others 25%`.
WITH profiles AS (
    SELECT r.*, compiler, tier, regime,
           dense_rank() OVER (PARTITION BY r.run_id, caller_id, call_offset
                              ORDER BY regime IS NOT DISTINCT FROM 'recorder', r.compile_id DESC NULLS LAST, ordinal NULLS LAST) AS recency,
           sum(receiver_count) OVER (PARTITION BY r.run_id, r.compile_id, ordinal) AS site_count
    FROM receivers r
    LEFT JOIN compilations c ON c.run_id = r.run_id AND c.compile_id = r.compile_id
    WHERE r.compile_id IS NULL OR c.status = 'ok'
), parts AS (
    SELECT run_id, caller_id, call_offset, compile_id, ordinal, compiler, tier, regime, morphism, may_be_cast, site_count,
           CASE WHEN place <= 3 AND type_name IS NOT NULL THEN place END AS slot,
           CASE WHEN place <= 3 THEN type_name END AS named,
           coalesce(sum(receiver_count) / nullif(max(site_count), 0), sum(share)) AS part
    FROM profiles
    WHERE recency = 1
    GROUP BY ALL
), worded AS (
    SELECT *, coalesce(regexp_replace(split_part(named, '/', 1), '^([A-Za-z0-9_]+[.])+', ''),
                       CASE WHEN count(named) OVER (PARTITION BY run_id, caller_id, call_offset) = 0 THEN 'unnamed' ELSE 'others' END)
              || CASE WHEN part < 0.01 THEN ' <1' WHEN part > 0.99 AND part < 1 THEN ' >99'
                      ELSE ' ' || cast(cast(floor(100 * part + 0.5) AS INT) AS STRING) END || '%' AS words
    FROM parts
), sites AS (
    SELECT run_id, caller_id, call_offset, compile_id, ordinal, compiler, tier, regime, morphism, may_be_cast,
           cast(site_count AS BIGINT) AS site_count,
           max(named) FILTER (WHERE slot = 1) AS top_type, max(part) FILTER (WHERE slot = 1) AS top_share,
           concat_ws(', ', max(words) FILTER (WHERE slot = 1), max(words) FILTER (WHERE slot = 2),
                     max(words) FILTER (WHERE slot = 3), max(words) FILTER (WHERE slot IS NULL)) AS receivers
    FROM worded
    GROUP BY ALL
)
SELECT s.run_id, s.caller_id, s.call_offset, s.compile_id, s.ordinal, compiler, tier, regime,
       -- With room for one type, C2 counts all calls for it.
       CASE WHEN u.flags['TypeProfileWidth'] IS DISTINCT FROM '1' THEN morphism END AS morphism,
       CASE WHEN is_guarded AND outcome IN ('inlined', 'intrinsic') THEN 'guarded inline'
            WHEN is_guarded THEN 'guarded call'
            WHEN reason_class = 'not direct' OR compiler = 'jvmci' THEN 'virtual call'
            WHEN outcome = 'intrinsic' THEN 'intrinsic'
            WHEN outcome IS NOT NULL THEN 'direct' END AS dispatch,
       s.site_count, top_type, top_share, receivers, may_be_cast, callee_id
FROM sites s
JOIN runs u ON u.run_id = s.run_id
LEFT JOIN inlines i ON i.run_id = s.run_id AND i.compile_id = s.compile_id AND i.ordinal = s.ordinal
