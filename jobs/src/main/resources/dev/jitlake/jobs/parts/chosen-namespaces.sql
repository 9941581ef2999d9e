-- The namespaces that the parameters `include` and `exclude` leave.
chosen AS (
    SELECT namespace
    FROM namespace_prefixes
    GROUP BY namespace
    HAVING (:include = '' OR bool_or(contains(',' || replace(replace(:include, ' ', ''), '.*', '') || ',', ',' || prefix || ',')))
        AND (:exclude = '' OR NOT bool_or(contains(',' || replace(replace(:exclude, ' ', ''), '.*', '') || ',', ',' || prefix || ',')))
)
