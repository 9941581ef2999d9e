-- question: Where is one method inlined, and why not elsewhere?
-- param: callee text = java.lang.String::hashCode -- A full name.
SELECT runtime, configuration, compiler, tier, tier_name, regime, callee_bytes, outcome, reason, count(*) AS n,
       count(DISTINCT root) AS roots, min(root) AS example_root
FROM studied_sites
WHERE callee = :callee
GROUP BY ALL
ORDER BY runtime, configuration, compiler, tier, tier_name, regime, n DESC, outcome, reason, callee_bytes
