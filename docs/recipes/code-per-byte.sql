-- question: How much machine code does a byte of bytecode become?
-- about: Per compilation, over the root and all that it inlined. Small methods are left out, since their code is mostly
--   frame and stubs.
SELECT runtime, configuration, compiler, tier, tier_name, regime, count(ratio) AS n, 1 - n / count(*) AS share_of_unknown_size,
       median(ratio) AS median, quantile_cont(ratio, 0.1) AS p10, quantile_cont(ratio, 0.9) AS p90
FROM (SELECT *, code_bytes / (bytecode_bytes + inlined_bytes) AS ratio FROM studied_compilations)
WHERE NOT is_osr AND coalesce(bytecode_bytes + inlined_bytes >= 50, true)
GROUP BY runtime, configuration, compiler, tier, tier_name, regime
ORDER BY ALL
