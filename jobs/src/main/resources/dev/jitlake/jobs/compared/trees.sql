-- The compilations of exact methods, with digests of their decisions: `by_callee` of the counts per callee and verdict,
-- and `by_site` of the verdicts at the exact sites. Of a side's runs, the one of median size `is_typical`; the order
-- rests on content alone, so equal sides choose alike.
WITH digests AS (
    -- The outer hash mixes the bits again; without it, two sites that swap verdicts could leave a sum as it was.
    SELECT run_id, compile_id, sum(hash(hash(callee_key, verdict))) AS by_callee,
           sum(CASE WHEN site_exact THEN hash(hash(site_id, verdict)) ELSE 0 END) AS by_site,
           count(*) FILTER (WHERE NOT site_exact) AS inexact_sites
    FROM (SELECT run_id, compile_id, site_id, site_exact, callee_key, hash(is_tail_call, outcome, reason) AS verdict
          FROM compared_decisions
          WHERE run_id IN (SELECT run_id FROM compared_runs)) d
    GROUP BY run_id, compile_id
), digested AS (
    SELECT grp, method_id, side, c.run_id, c.compile_id, inline_coverage, told_by, inline_count,
           coalesce(code_bytes, jfr_code_bytes) AS size, coalesce(by_callee, 0) AS by_callee,
           coalesce(by_site, 0) AS by_site, coalesce(inexact_sites, 0) AS inexact_sites
    FROM compared_compilations c
    LEFT JOIN digests d ON d.run_id = c.run_id AND d.compile_id = c.compile_id
    WHERE alias_id IS NULL
)
SELECT *, count(*) OVER w AS runs, row_number() OVER (
              PARTITION BY grp, method_id, side ORDER BY size NULLS LAST, inline_count NULLS LAST, by_callee, by_site, run_id)
          = floor((count(*) OVER w + 1) / 2) AS is_typical
FROM digested
WINDOW w AS (PARTITION BY grp, method_id, side)
