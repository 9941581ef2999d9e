-- The compilations of exact methods, with the digests of their decisions. Of a side's runs, the one of median size
-- `is_typical`; the order rests on content alone, so equal sides choose alike.
WITH digested AS (
    SELECT grp, method_id, side, c.run_id, c.compile_id, inline_coverage, told_by, inline_count,
           coalesce(code_bytes, jfr_code_bytes) AS size, coalesce(by_callee, 0) AS by_callee,
           coalesce(by_site, 0) AS by_site, coalesce(inexact_sites, 0) AS inexact_sites
    FROM compared_compilations c
    LEFT JOIN compared_digests d ON d.run_id = c.run_id AND d.compile_id = c.compile_id
    WHERE alias_id IS NULL
)
SELECT *, count(*) OVER w AS runs, row_number() OVER (
              PARTITION BY grp, method_id, side ORDER BY size NULLS LAST, inline_count NULLS LAST, by_callee, by_site, run_id)
          = floor((count(*) OVER w + 1) / 2) AS is_typical
FROM digested
WINDOW w AS (PARTITION BY grp, method_id, side)
