-- Digests of a compilation's decisions: `by_callee` of the counts per callee and verdict, and `by_site` of the verdicts at
-- the exact sites. The outer hash mixes the bits again; without it, two sites that swap verdicts could leave a sum as it was.
SELECT run_id, compile_id, sum(hash(hash(callee_key, verdict))) AS by_callee,
       sum(CASE WHEN site_exact THEN hash(hash(site_id, verdict)) ELSE 0 END) AS by_site,
       count(*) FILTER (WHERE NOT site_exact) AS inexact_sites
FROM (SELECT run_id, compile_id, site_id, site_exact, callee_key, hash(is_tail_call, outcome, reason) AS verdict
      FROM compared_decisions
      WHERE run_id IN (SELECT run_id FROM compared_runs)) d
GROUP BY run_id, compile_id
