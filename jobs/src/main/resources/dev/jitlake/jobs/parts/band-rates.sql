-- Ends a query whose `placed` has counts of decisions with their band of size.
banded AS (
    SELECT runtime, configuration, compiler, tier, tier_name, regime, size_from, size_to,
           cast(sum(inlined) AS BIGINT) AS inlined, cast(sum(n) AS BIGINT) AS n
    FROM placed
    GROUP BY ALL
)
SELECT runtime, configuration, compiler, tier, tier_name, regime, size_from, size_to, n, inlined, n - inlined AS refused,
       CASE WHEN size_from IS NOT NULL THEN inlined / n END AS inline_rate,
       sum(CASE WHEN size_from IS NULL THEN inlined ELSE 0 END) OVER g
           / nullif(sum(inlined) OVER g, 0) AS unknown_inlined_share,
       sum(CASE WHEN size_from IS NULL THEN n - inlined ELSE 0 END) OVER g
           / nullif(sum(n - inlined) OVER g, 0) AS unknown_refused_share
FROM banded
WINDOW g AS (PARTITION BY runtime, configuration, compiler, tier, tier_name, regime)
ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST,
         size_from NULLS LAST
