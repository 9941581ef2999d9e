-- Each namespace of `methods` with each prefix that covers it.
-- column: namespace -- Package or namespace. An unknown one counts as the empty one.
-- column: prefix -- Its first levels, up to 12, or all of it: `System.Text.Json` has `System`, `System.Text` and itself.
SELECT DISTINCT namespace,
       CASE WHEN levels = 0 THEN namespace
            ELSE regexp_extract(namespace, '^[^.]*([.][^.]*){0,' || cast(levels - 1 AS STRING) || '}', 0) END AS prefix
FROM (SELECT DISTINCT coalesce(namespace, '') AS namespace FROM methods) n
CROSS JOIN (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12)) t(levels)
