-- The default heuristic's own verdicts. Start here to change a few of them.
SELECT site_id, was_inlined AS inline
FROM sites
