-- Common table expressions that end in `typical`: of the compilations in `named`, one for each method, group and side.
candidates AS (
    SELECT n.*, c.grp, c.side, c.told_by, c.alias_id IS NOT NULL AS is_paired_by_name,
           coalesce(c.alias_id, c.method_id) AS pair_id, t.is_typical, count(*) OVER w AS alike,
           row_number() OVER (PARTITION BY c.grp, c.side, coalesce(c.alias_id, c.method_id)
                              ORDER BY coalesce(c.code_bytes, c.jfr_code_bytes) NULLS LAST, c.run_id, c.compile_id) AS by_size
    FROM compared_compilations c
    JOIN named n ON n.run_id = c.run_id AND n.compile_id = c.compile_id
    LEFT JOIN compared_trees t ON t.grp = c.grp AND t.run_id = c.run_id AND t.compile_id = c.compile_id
    WINDOW w AS (PARTITION BY c.grp, c.side, coalesce(c.alias_id, c.method_id))
), typical AS (
    -- An exact method shows the compilations that diff-sites compares, and any other those of median size.
    SELECT * FROM candidates WHERE coalesce(is_typical, by_size = floor((alike + 1) / 2))
)
