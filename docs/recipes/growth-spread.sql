-- question: Is the growth spread evenly over the methods?
-- about: `diff` gives the totals and `diff-methods` the extremes; this gives the distribution between them. It takes
--   each run's last compilation of a method and the median over repeats, and counts apart the methods that only one
--   side has or whose identity holds within one run only.
-- param: label text = C1MaxInlineSize
-- param: base text = 35
-- param: head text = 70
WITH last AS (
    SELECT c.*, r.labels[:label] AS side, CASE WHEN m.identity <> 'exact' THEN c.run_id END AS only_in_run
    FROM studied_compilations c
    JOIN runs r ON r.run_id = c.run_id
    JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
    WHERE NOT is_osr AND side IN (:base, :head)
    QUALIFY row_number() OVER (PARTITION BY c.run_id, c.method_id, compiler, tier ORDER BY compile_id DESC) = 1
), per_method AS (
    SELECT runtime, compiler, tier, tier_name, regime,
           median(code_bytes) FILTER (side = :head) / median(code_bytes) FILTER (side = :base) AS ratio
    FROM last
    GROUP BY runtime, compiler, tier, tier_name, regime, method_id, only_in_run
)
SELECT runtime, compiler, tier, tier_name, regime, count(ratio) AS n, count(*) - n AS not_compared,
       count(*) FILTER (ratio < 1) AS shrank, count(*) FILTER (ratio = 1) AS same, count(*) FILTER (ratio > 1) AS grew,
       median(ratio) AS median_ratio, quantile_cont(ratio, 0.9) AS p90_ratio, max(ratio) AS max_ratio
FROM per_method
GROUP BY runtime, compiler, tier, tier_name, regime
ORDER BY ALL
