-- question: Is the growth spread evenly over the methods?
-- about: `diff` gives the totals and `diff-methods` the extremes; this gives the distribution between them. The methods
--   are paired as for `diff`, within their program and configuration. Those without a size on both sides are
--   `not_compared`.
-- param: base text = C1MaxInlineSize=35
-- param: head text = C1MaxInlineSize=70
WITH per_method AS (
    SELECT total, cell, runtime, compiler, tier, tier_name, regime, head_code_bytes / base_code_bytes AS ratio
    FROM compared_methods
    JOIN compared_groups USING (grp)
)
SELECT /* cell */ runtime, compiler, tier, tier_name, regime, count(ratio) AS n, count(*) - n AS not_compared,
       count(*) FILTER (ratio < 1) AS shrank, count(*) FILTER (ratio = 1) AS same, count(*) FILTER (ratio > 1) AS grew,
       median(ratio) AS median_ratio, quantile_cont(ratio, 0.9) AS p90_ratio, max(ratio) AS max_ratio
FROM per_method
GROUP BY total, cell, runtime, compiler, tier, tier_name, regime
ORDER BY total
