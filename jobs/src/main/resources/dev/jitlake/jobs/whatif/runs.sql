-- The runs that can be replayed, with the size of what a replay would hold of each.
SELECT r.run_id, r.runtime_version, r.instrumentation, r.configuration, c.compiler, c.n, c.held
FROM studied_runs r
JOIN (
    SELECT run_id, compiler, count(*) AS n, CAST(sum(1 + inline_count + refusal_count + intrinsic_count) AS BIGINT) AS held
    FROM studied_compilations
    WHERE compiler IN ('c1', 'c2') AND inline_coverage = 'all'
    GROUP BY run_id, compiler
) c ON c.run_id = r.run_id
WHERE r.runtime = 'hotspot' AND r.instrumentation IN ('log', 'log+jfr') AND c.held IS NOT NULL
ORDER BY r.started_at NULLS LAST, r.run_id, c.compiler
