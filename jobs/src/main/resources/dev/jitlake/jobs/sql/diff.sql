-- question: What changed between two sets of runs, per compiler and tier?
-- about: `methods_compared` are on both sides, and the sums are over those that have the figure on both (`n_code`,
--   `n_inlines`, `n_timed`). Beside them, the `_all_` columns are over all methods of a side: a callee that is no longer
--   inlined is compiled by itself, so a program's total can move far less than its common methods. For frozen
--   passes they are NULL. A method is changed if its code size or any inline or tail-call decision differs.
--   `sites_flipped` have another outcome; `flips_by_count` of them are inferred from counts. With repeats on both sides,
--   `time_ratio` (head / base) has a 95% interval and a `time_verdict`. `--fail-on-diff` makes the job a gate.
--   [The manual](compare.md) defines the other columns.
-- param: tier integer = -1 -- Only this tier, such as 4 for C2. Negative takes all.
-- shows: methods_compared+methods_changed, base_code_bytes+head_code_bytes+n_code, sites_flipped, time_ratio+time_verdict+n_timed
-- notes: servers remote-times
-- empty: Neither side has an ok compilation outside censored runs.
WITH states AS (
    SELECT total, count(*) FILTER (WHERE state = 'changed') AS changed, count(*) FILTER (WHERE state = 'unsteady') AS unsteady,
           count(*) FILTER (WHERE state = 'unchecked') AS unchecked, count(decisions_differ) AS n_decided
    FROM compared_methods m
    JOIN compared_groups g ON g.grp = m.grp
    GROUP BY total
), flipped AS (
    SELECT total, sum(flips) AS flips, sum(flips) FILTER (WHERE site_id IS NULL) AS by_count
    FROM compared_sites s
    JOIN compared_groups g ON g.grp = s.grp
    GROUP BY total
), unpaired AS (
    SELECT total, grp, side, alias_id, coalesce(code_bytes, jfr_code_bytes) AS size, inline_count, by_callee, count(*) AS copies
    FROM compared_compilations c
    LEFT JOIN compared_digests d ON d.run_id = c.run_id AND d.compile_id = c.compile_id
    WHERE alias_id IS NOT NULL
    GROUP BY total, grp, side, pass, alias_id, coalesce(code_bytes, jfr_code_bytes), inline_count, by_callee
), unlike AS (
    -- A result that only one side has under a name, or has that often in a repeat, is a difference without any pairing.
    SELECT total, count(DISTINCT alias_id) AS names
    FROM (SELECT total, alias_id
          FROM unpaired
          GROUP BY total, grp, alias_id, size, inline_count, by_callee, copies
          HAVING min(side) = max(side)) u
    GROUP BY total
)
SELECT /* cell */ runtime, compiler, tier, tier_name, regime,
       coalesce(b.n, 0) AS methods_compared, coalesce(changed, 0) AS methods_changed,
       CASE WHEN n_decided > 0 THEN cast(coalesce(flips, 0) AS BIGINT) END AS sites_flipped,
       coalesce(b.n_apart, 0) AS methods_base_only, coalesce(h.n_apart, 0) AS methods_head_only,
       b.code_bytes AS base_code_bytes, h.code_bytes AS head_code_bytes,
       bw.code_bytes AS base_all_code_bytes, hw.code_bytes AS head_all_code_bytes,
       b.inlines AS base_inlines, h.inlines AS head_inlines, bw.inlines AS base_all_inlines, hw.inlines AS head_all_inlines,
       b.jit_time_ns AS base_jit_time_ns, h.jit_time_ns AS head_jit_time_ns,
       bw.jit_time_ns AS base_all_jit_time_ns, hw.jit_time_ns AS head_all_jit_time_ns,
       coalesce(time_ratio, h.jit_time_ns / nullif(b.jit_time_ns, 0)) AS time_ratio, time_ratio_low, time_ratio_high, time_verdict,
       b.instrumentation, b.time_source, b.jfr_code_bytes AS base_jfr_code_bytes, h.jfr_code_bytes AS head_jfr_code_bytes,
       CASE WHEN bw.code_bytes + hw.code_bytes IS NULL THEN bw.jfr_code_bytes END AS base_all_jfr_code_bytes,
       CASE WHEN bw.code_bytes + hw.code_bytes IS NULL THEN hw.jfr_code_bytes END AS head_all_jfr_code_bytes,
       coalesce(bw.methods, none_or_unknown) AS base_all_methods, coalesce(hw.methods, none_or_unknown) AS head_all_methods,
       coalesce(bw.timed, none_or_unknown) AS base_all_timed, coalesce(hw.timed, none_or_unknown) AS head_all_timed,
       coalesce(bw.programs, 0) AS base_programs, coalesce(hw.programs, 0) AS head_programs,
       coalesce(unsteady, 0) AS methods_unsteady, coalesce(unchecked, 0) AS methods_unchecked,
       coalesce(b.n_inexact, 0) AS base_inexact, coalesce(h.n_inexact, 0) AS head_inexact, coalesce(names, 0) AS inexact_unlike,
       CASE WHEN n_decided > 0 THEN cast(coalesce(by_count, 0) AS BIGINT) END AS flips_by_count,
       coalesce(b.runs, 0) AS base_runs, coalesce(h.runs, 0) AS head_runs, base_repeats, head_repeats,
       coalesce(b.n_code, 0) AS n_code, coalesce(b.n_jfr_code, 0) AS n_jfr_code, coalesce(b.n_inlines, 0) AS n_inlines,
       coalesce(n_decided, 0) AS n_decided, coalesce(b.n_timed, 0) AS n_timed, coalesce(n_repeated, 0) AS n_repeated
FROM (SELECT *, CASE WHEN regime IS DISTINCT FROM 'frozen' THEN 0 END AS none_or_unknown FROM compared_rows) g
LEFT JOIN compared_totals b ON b.total = g.total AND b.side = 0
LEFT JOIN compared_totals h ON h.total = g.total AND h.side = 1
LEFT JOIN compared_wholes bw ON bw.total = g.total AND bw.side = 0
LEFT JOIN compared_wholes hw ON hw.total = g.total AND hw.side = 1
LEFT JOIN states s ON s.total = g.total
LEFT JOIN flipped f ON f.total = g.total
LEFT JOIN unlike u ON u.total = g.total
LEFT JOIN compared_intervals i ON i.total = g.total
WHERE :tier < 0 OR tier = :tier
ORDER BY g.total
