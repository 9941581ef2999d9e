-- The groups that each run may have compilations in. A join with the runs and the groups apart could start with the
-- groups, and pair each compilation with those of every cell.
SELECT r.run_id, r.side, r.pass, r.is_bulk, g.*
FROM compared_runs r
JOIN compared_groups g ON g.cell = r.cell AND g.program IS NOT DISTINCT FROM r.program
