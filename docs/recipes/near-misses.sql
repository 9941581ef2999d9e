-- question: Which callees just miss a size limit?
-- about: HotSpot's refusals of a callee that is at most a tenth over the limit, where shortening it by a few bytes
--   would pay. C1 lowers its limit at each level, so only its calls in the root are taken.
SELECT configuration, s.compiler, tier, regime, l.vm_flag, l.value AS limit_bytes, callee, callee_bytes, count(*) AS n
FROM studied_sites s
JOIN run_reasons r ON r.run_id = s.run_id AND r.compiler = s.compiler AND r.reason = s.reason
JOIN inline_limits l ON l.run_id = s.run_id AND l.flag = r.flag
WHERE s.reason_class = 'too large' AND (s.compiler = 'c2' OR depth = 1)
  AND callee_bytes BETWEEN l.value + 1 AND l.value * 1.1
GROUP BY ALL
ORDER BY n DESC, callee, configuration, s.compiler, tier, regime, l.vm_flag, limit_bytes, callee_bytes
LIMIT 20
