-- question: How well does RyuJIT's own size estimate predict what an inline really adds?
-- about: One row per limit sweep or research file. The estimate is `ModelCodeSizeEstimate` / 10, taken as it is and not
--   refitted, and the change is that of `marginal-cost`, in hot plus cold bytes. `r2` compares the squared error with the
--   variance, and is negative where the mean would predict better. `r2_uncentred` compares it with the sum of squares,
--   as the model's authors did. In the last four columns a change of 0 counts as shrinking.
-- shows: n+r2, r2_uncentred, mean_error_bytes, both_shrink+only_actual_shrinks+only_estimate_shrinks+both_grow
-- groups: series policy run_id
-- notes: repeated-roots
-- empty: Ingest a JitInlineLimit sweep whose policy prints ModelCodeSizeEstimate (JitInlinePolicyModel=1 or
--   JitInlinePolicyDiscretionary=1), or a research file derived from one. A release JIT does not print its estimate, so
--   for the inlines of capture --marginal, run inline-model.
WITH pairs AS (
    SELECT run_id, series, policy, cast(size_delta_bytes AS DOUBLE) AS actual, features['ModelCodeSizeEstimate'] / 10 AS estimate
    FROM measured_inlines
    WHERE source <> 'capture'
)
-- Rounded because parallel sums differ in their last bits from one run to the next.
SELECT series, policy, run_id, count(*) AS n,
       round(1 - avg(power(actual - estimate, 2)) / nullif(var_pop(actual), 0), 6) AS r2,
       round(1 - sum(power(actual - estimate, 2)) / nullif(sum(actual * actual), 0), 6) AS r2_uncentred,
       round(avg(abs(actual - estimate)), 6) AS mean_error_bytes,
       count(*) FILTER (WHERE actual <= 0 AND estimate <= 0) AS both_shrink,
       count(*) FILTER (WHERE actual <= 0 AND estimate > 0) AS only_actual_shrinks,
       count(*) FILTER (WHERE actual > 0 AND estimate <= 0) AS only_estimate_shrinks,
       count(*) FILTER (WHERE actual > 0 AND estimate > 0) AS both_grow
FROM pairs
WHERE estimate IS NOT NULL
GROUP BY series, policy, run_id
ORDER BY series NULLS LAST, policy NULLS LAST, run_id NULLS FIRST
