-- The trap sites of code that is caught in a loop of deoptimization: one row per run, root, site, reason and action. The
-- recorder's code is left out.
-- column: root_id -- The method that was compiled. NULL for code older than a recording.
-- column: loop -- `storm` if this site trapped 100 times or more in one code that stayed. Else `recompiled`: traps threw the
--   root's code away 5 times or more, OSR code included. `invalidated`: failed dependencies did.
-- column: discards -- How often they did. NULL if the root, or what became of its code, is unknown.
-- column: traps -- How often this site trapped. NULL, like the site, for `invalidated` and from a text, which has no traps.
-- column: first_ns -- When it first did, or else when code first ended, since the start of the process.
-- column: last_ns -- When it last did.
WITH per_code AS (
    SELECT run_id, compile_id, method_id, call_offset, reason, action, count(*) AS traps, min(at_ns) AS first_ns, max(at_ns) AS last_ns
    FROM deopts
    GROUP BY run_id, compile_id, method_id, call_offset, reason, action
), with_root AS (
    SELECT coalesce(c.run_id, d.run_id) AS run_id, c.method_id AS root_id, c.compiler, c.tier, c.regime,
           d.method_id, d.call_offset, d.reason, d.action, d.traps, c.installed_ns IS NOT NULL OR c.fate IS NOT NULL AS has_life,
           coalesce(d.first_ns, c.not_entrant_ns) AS first_ns, coalesce(d.last_ns, c.not_entrant_ns) AS last_ns,
           -- Many threads can run into one trap before the first has thrown the code away.
           d.traps >= 100 AND (d.action = 'none' OR (d.action = 'maybe_recompile' AND c.fate IS DISTINCT FROM 'trap')) AS is_storm,
           c.fate = 'trap' AND row_number() OVER (PARTITION BY c.run_id, c.compile_id ORDER BY d.last_ns) = 1 AS counts_discard
    FROM compilations c
    FULL JOIN per_code d ON d.run_id = c.run_id AND d.compile_id = c.compile_id
    WHERE (d.traps IS NOT NULL OR c.fate = 'trap') AND c.regime IS DISTINCT FROM 'recorder'
), per_site AS (
    SELECT run_id, root_id, compiler, tier, regime, method_id, call_offset, reason, action,
           cast(sum(traps) AS BIGINT) AS traps, min(first_ns) AS first_ns, max(last_ns) AS last_ns,
           CASE WHEN bool_or(is_storm) THEN 'storm' ELSE 'recompiled' END AS loop,
           sum(CASE WHEN bool_or(has_life) THEN count(*) FILTER (WHERE counts_discard) END)
               OVER (PARTITION BY run_id, root_id, compiler, tier, regime) AS discards
    FROM with_root
    GROUP BY run_id, root_id, compiler, tier, regime, method_id, call_offset, reason, action
    UNION ALL
    SELECT run_id, method_id, compiler, tier, regime, NULL, NULL, NULL, NULL, NULL, min(not_entrant_ns), max(not_entrant_ns),
           'invalidated', count(*)
    FROM compilations
    WHERE fate = 'invalidated' AND regime IS DISTINCT FROM 'recorder'
    GROUP BY run_id, method_id, compiler, tier, regime
)
SELECT s.run_id, root_id, compiler, tier, regime, loop, cast(discards AS BIGINT) AS discards,
       s.method_id, s.call_offset, l.line, reason, action, traps, first_ns, last_ns
FROM per_site s
LEFT JOIN source_lines l ON l.run_id = s.run_id AND l.method_id = s.method_id AND l.call_offset = s.call_offset
WHERE loop = 'storm' OR discards >= 5
