-- question: What lies behind RyuJIT's cached refusals?
-- about: After a permanent refusal, RyuJIT gives only `noinline per IL/cached result` for that callee.
SELECT configuration, tier_name, regime, cached_cause, count(*) AS n, count(DISTINCT callee_id) AS callees
FROM studied_inlines
WHERE compiler = 'ryujit' AND reason = 'noinline per IL/cached result'
GROUP BY ALL
ORDER BY configuration, tier_name, regime, n DESC, cached_cause
