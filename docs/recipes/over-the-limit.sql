-- question: How far over the limit are the refused callees?
-- about: The quartiles say how high a limit must go to reach a quarter or half of the calls refused for their size.
--   Another rule may still refuse them, and each new inline brings calls of its own: `what-if` predicts that.
SELECT configuration, i.compiler, tier, regime, l.vm_flag, l.value AS limit_bytes, count(callee_bytes) AS n,
       1 - n / count(*) AS share_of_unknown_size,
       quantile_disc(callee_bytes, 0.25) AS p25_bytes, quantile_disc(callee_bytes, 0.5) AS p50_bytes,
       quantile_disc(callee_bytes, 0.75) AS p75_bytes
FROM studied_inlines i
JOIN run_reasons r ON r.run_id = i.run_id AND r.compiler = i.compiler AND r.reason = i.reason
JOIN inline_limits l ON l.run_id = i.run_id AND l.flag = r.flag
WHERE is_rated AND i.reason_class = 'too large' AND (i.compiler = 'c2' OR depth = 1)
GROUP BY configuration, i.compiler, tier, regime, l.vm_flag, l.value
ORDER BY ALL
