-- question: How do inlines, code size and JIT time move with a swept flag?
-- about: One row per `value` of the `flag`, which a run has from its label of that name, or else from its flags. A series
--   is the runs that agree in target, `warm_up`, runtime version and the rest of their configuration; `held` tells the series apart.
--   The sums are of medians over repeats, and over the `n` methods that were compiled at every value; `n_apart` were not,
--   and `n_inexact` cannot be followed from run to run. The `all_` columns are over all methods, and show what happens to
--   the program; for frozen passes they are NULL. See [Experiments](experiments.md#sweeps).
-- param: flag text = auto -- A flag or any label; auto takes every inlining or labelled flag that varies.
-- shows: value+n, inlines+n_inlines, code_bytes+n_code, jit_time_ns+n_timed, jfr_code_bytes+n_jfr_code, all_code_bytes+all_methods, runs
-- groups: flag
-- notes: servers remote-times
-- empty: That takes runs that differ in this flag alone, as from 'jitlake capture hotspot --sweep NAME=V1,V2'.
SELECT /* cell */ runtime, compiler, tier, tier_name, regime, /* side */ runs, n, t.inlines, t.code_bytes, t.jit_time_ns,
       all_methods, all_inlines, all_code_bytes, all_jit_time_ns, instrumentation, time_source, t.jfr_code_bytes,
       CASE WHEN n_code = 0 THEN all_jfr_code_bytes END AS all_jfr_code_bytes,
       n_inlines, n_code, n_jfr_code, n_timed, all_timed, n_apart, n_inexact, programs
FROM compared_totals t
JOIN compared_rows g ON g.total = t.total
JOIN (SELECT total, side AS its_side, methods AS all_methods, inlines AS all_inlines, code_bytes AS all_code_bytes,
             jfr_code_bytes AS all_jfr_code_bytes, jit_time_ns AS all_jit_time_ns, timed AS all_timed, programs
      FROM compared_wholes) w ON w.total = t.total AND w.its_side = t.side
WHERE g.total IN (SELECT total FROM compared_totals GROUP BY total HAVING count(*) > 1)
ORDER BY g.total, side
