-- The defaults of HotSpot's JIT flags that jitlake knows, on x86-64 and AArch64.
-- column: flag -- The flag's name.
-- column: first_jdk -- The first feature release with these defaults.
-- column: last_jdk -- The last one. NULL while they hold.
-- column: tiered -- The default with both compilers.
-- column: c1_only -- With C1 alone, as under `-XX:TieredStopAtLevel=1`.
-- column: c2_only -- With C2 alone, as under `-XX:-TieredCompilation`.
SELECT * FROM (VALUES /* flag defaults */) t(flag, first_jdk, last_jdk, tiered, c1_only, c2_only)
