-- How far each lower limit of `tune_cuts` reaches: the share of its compiler's inlined bytes that lie beyond it, and that
-- compiler's share of the cost. These only put the candidates in order.
-- param: cost time|size = time -- JIT time or code size.
WITH costs AS (
    SELECT compiler, sum(CASE WHEN :cost = 'size' THEN code_bytes ELSE jit_time_ns END) AS cost, sum(jit_time_ns) AS time_ns
    FROM studied_compilations
    GROUP BY compiler
), inlined AS (
    SELECT i.compiler, i.depth, i.callee_bytes, c.code_bytes AS callee_code_bytes
    FROM studied_inlines i
    LEFT JOIN compilations c ON c.run_id = i.run_id AND c.compile_id = i.callee_compile_id
    WHERE i.outcome = 'inlined' AND coalesce(i.reason_class, 'accepted') = 'accepted'
), cuts AS (
    SELECT flag, compiler, kind, cast(lowered AS BIGINT) AS lowered, cast(recorded AS BIGINT) AS recorded FROM tune_cuts
), reaches AS (
    SELECT flag, lowered, t.compiler,
           sum(CASE WHEN kind = 'SIZE' AND callee_bytes > lowered AND callee_bytes <= recorded THEN callee_bytes
                    WHEN kind = 'DEPTH' AND depth - 1 > lowered THEN callee_bytes
                    WHEN kind = 'CODE' AND callee_code_bytes > lowered THEN callee_bytes
                    WHEN kind IN ('SIZE', 'DEPTH', 'CODE') THEN 0 END) / nullif(sum(callee_bytes), 0) AS saving
    FROM cuts t
    JOIN inlined i ON i.compiler = t.compiler
    GROUP BY flag, lowered, t.compiler
)
SELECT flag, lowered, saving, cost / nullif((SELECT sum(cost) FROM costs), 0) AS compiler_share,
       cast(time_ns AS BIGINT) AS compiler_time_ns
FROM reaches r
JOIN costs c ON c.compiler = r.compiler
