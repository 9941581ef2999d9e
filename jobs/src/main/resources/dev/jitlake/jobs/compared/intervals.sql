-- Welch's 95% interval for head / base, on the logarithms of each repeat's total JIT time. The totals are over the methods
-- that every repeat of both sides timed, so a lost shard cannot pass for a faster compiler.
WITH repeats AS (
    SELECT total, count(DISTINCT (side, pass)) AS passes
    FROM compared_times
    GROUP BY total
    HAVING count(DISTINCT pass) FILTER (WHERE side = 0) > 1 AND count(DISTINCT pass) FILTER (WHERE side = 1) > 1
), per_method AS (
    SELECT t.total, side, pass, method_id, median(jit_time_ns) AS jit_time_ns,
           count(*) OVER (PARTITION BY t.grp, method_id) = passes AS is_everywhere
    FROM compared_times t
    JOIN repeats r ON r.total = t.total
    GROUP BY t.total, t.grp, side, pass, method_id, passes
), per_pass AS (
    SELECT total, side, count(*) AS n, ln(nullif(sum(jit_time_ns), 0)) AS log_time
    FROM per_method
    WHERE is_everywhere
    GROUP BY total, side, pass
), per_side AS (
    SELECT total, side, max(n) AS n, count(*) AS repeats, avg(log_time) AS mean, var_samp(log_time) / count(*) AS spread
    FROM per_pass
    GROUP BY total, side
    HAVING count(log_time) = count(*)
), welch AS (
    SELECT b.total, b.n, b.repeats AS base_repeats, h.repeats AS head_repeats, h.mean - b.mean AS shift,
           sqrt(b.spread + h.spread) AS error,
           greatest(1, coalesce(power(b.spread + h.spread, 2)
               / nullif(power(b.spread, 2) / (b.repeats - 1) + power(h.spread, 2) / (h.repeats - 1), 0), 1)) AS freedom
    FROM per_side b
    JOIN per_side h ON h.total = b.total AND b.side = 0 AND h.side = 1
), student AS (
    -- Neither engine has Student's quantiles. Between these 97.5% points, ln(t) is all but linear in 1 / freedom.
    SELECT freedom AS low, t AS t_low, lead(freedom) OVER (ORDER BY freedom) AS high, lead(t) OVER (ORDER BY freedom) AS t_high
    FROM (VALUES (1e0, 12.7062e0), (1.5e0, 6.0167e0), (2e0, 4.3027e0), (3e0, 3.1824e0), (4e0, 2.7764e0), (6e0, 2.4469e0),
                 (10e0, 2.2281e0), (30e0, 2.0423e0), (1e18, 1.96e0)) points(freedom, t)
), margins AS (
    SELECT w.*, error * t_low * power(t_high / t_low, (1 / low - 1 / freedom) / (1 / low - 1 / high)) AS margin
    FROM welch w
    JOIN student ON freedom >= low AND freedom < high
    -- Totals that never vary come from a clock too coarse to show the noise.
    WHERE error > 1e-12
)
SELECT total, n AS n_repeated, base_repeats, head_repeats, exp(shift) AS time_ratio, exp(shift - margin) AS time_ratio_low,
       exp(shift + margin) AS time_ratio_high,
       CASE WHEN abs(shift) > margin THEN 'changed' ELSE 'within noise' END AS time_verdict
FROM margins
