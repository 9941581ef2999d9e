-- question: How do inlines, code size and JIT time move with a swept flag?
-- about: One row per `value` of the `flag`, which a run has from its label of that name, or else from its flags. A series
--   is the runs that agree in target, runtime version and the other inlining flags; `held` tells the series apart. The
--   sums are of medians over repeats, and over the `n` methods that were compiled at every value; `n_apart` were not, and
--   `n_inexact` cannot be followed from run to run. See [Comparing](compare.md).
-- param: flag text = auto -- A flag or any label; auto takes every inlining or labelled flag that varies.
-- notes: servers remote-times
-- empty: That takes runs that differ in this flag alone, as from 'jitlake capture hotspot --sweep NAME=V1,V2'.
SELECT /* cell */ runtime, compiler, tier, tier_name, regime, /* side */ runs, n, inlines, code_bytes, jit_time_ns,
       instrumentation, time_source, jfr_code_bytes, n_inlines, n_code, n_jfr_code, n_timed, n_apart, n_inexact
FROM compared_totals t
JOIN compared_groups g ON g.grp = t.grp
WHERE g.grp IN (SELECT grp FROM compared_totals GROUP BY grp HAVING count(*) > 1)
ORDER BY g.grp, side
