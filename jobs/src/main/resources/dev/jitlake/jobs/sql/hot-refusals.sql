-- question: Which refused calls are hot, why were they refused, and which flag governs that?
-- about: One row per call site that `n_refused` methods' last compilations left as a call; `n_inlined` others inlined it.
--   `samples` are the CPU samples taken inside the call, and `call_count` is the JIT's own profile. A callee that is too
--   large is `bytes_over` the `limit_bytes` that held at its depth. `--directives FILE` writes a HotSpot file that
--   forces the listed sites that are `forceable`. [Hot code](hot.md) defines every column.
-- param: measure samples|calls = samples -- What to rank by. The other breaks ties.
-- param: reason_class text = -- Only this class, such as 'too large'. Empty takes all but 'not direct'.
-- param: tier integer = -1 -- Only this tier, such as 4 for C2. Negative takes all.
-- param: top count = 10 -- Rows for each group; 0 gives all.
-- notes: coverage, thread-samples
-- empty: No refused site has a sample or a call count. Record a program that runs for some seconds, as with
--   'jitlake capture hotspot --out DIR -- java ...', or a .NET trace with the sample profiler; a bulk run has no profile.
WITH RECURSIVE c1_limits(size, trivial, depth, bytes) AS (
    -- C1 cuts its limit to 90% at each level, rounding down, but never below the trivial size.
    SELECT DISTINCT s.value, t.value, 1, greatest(s.value, t.value)
    FROM inline_limits s
    JOIN inline_limits t ON t.run_id = s.run_id AND s.flag = 'C1MaxInlineSize' AND t.flag = 'C1MaxTrivialSize'
    WHERE s.value IS NOT NULL AND t.value IS NOT NULL
    UNION ALL
    SELECT size, trivial, depth + 1, greatest(cast(floor(bytes * 9e0 / 10) AS INT), trivial) FROM c1_limits WHERE depth < 32
), decisions AS (
    -- Only HotSpot's stacks have frames for inlined methods; elsewhere a call is sampled in its root, at no known offset.
    SELECT run_id, runtime, compiler, tier, tier_name, regime, compile_id, root_id, ordinal, depth, callee_id, callee_bytes,
           outcome, reason_class, call_count, CASE WHEN runtime = 'hotspot' THEN caller_id ELSE root_id END AS frame_id,
           CASE WHEN runtime = 'hotspot' THEN call_offset END AS frame_offset, coalesce(cached_cause, reason) AS cause
    FROM studied_final_inlines
    WHERE run_id IN (SELECT run_id FROM samples WHERE kind = 'cpu' UNION SELECT run_id FROM inlines WHERE call_count > 0)
), refusals AS (
    SELECT * FROM decisions
    -- The refusals of a compiler that logs no counts can be ranked only in a run with samples.
    WHERE outcome = 'refused' AND (:tier < 0 OR tier = :tier)
      AND (compiler IN (SELECT compiler FROM decisions WHERE call_count > 0)
           OR run_id IN (SELECT run_id FROM samples WHERE kind = 'cpu'))
      AND CASE WHEN :reason_class = '' THEN reason_class IS DISTINCT FROM 'not direct' ELSE reason_class = :reason_class END
), cpu AS (
    SELECT * FROM samples WHERE kind = 'cpu'
), per_run AS (
    -- A recursive stack is in several rows of samples, and several compilations read one profile: neither may be summed.
    SELECT d.run_id, runtime, compiler, tier, tier_name, regime, frame_id, frame_offset, d.callee_id,
           max(s.total_weight) AS samples, max(call_count) AS call_count
    FROM refusals d
    LEFT JOIN cpu s
      ON s.run_id = d.run_id AND s.method_id = d.frame_id AND s.callee_id IS NOT NULL
     AND (d.frame_offset IS NULL OR s.call_offset = d.frame_offset)
     AND (s.callee_id = d.callee_id OR (d.reason_class = 'not direct' AND d.frame_offset IS NOT NULL))
    GROUP BY d.run_id, runtime, compiler, tier, tier_name, regime, frame_id, frame_offset, d.callee_id
), sites AS (
    SELECT p.*, f.full_name AS caller, f.signature AS caller_signature, c.full_name AS callee, c.signature AS callee_signature,
           dense_rank() OVER (ORDER BY runtime, compiler, tier, tier_name, regime, f.full_name, f.signature, frame_offset,
                              c.full_name, c.signature) AS site
    FROM per_run p
    JOIN methods f ON f.run_id = p.run_id AND f.method_id = p.frame_id
    LEFT JOIN methods c ON c.run_id = p.run_id AND c.method_id = p.callee_id
), profiles AS (
    SELECT runtime, regime, sum(self_weight) AS n_cpu
    FROM cpu
    JOIN (SELECT DISTINCT run_id, runtime, regime FROM studied_compilations) r ON r.run_id = cpu.run_id
    GROUP BY runtime, regime
), totals AS (
    SELECT site, runtime, compiler, tier, tier_name, regime, caller, caller_signature, frame_offset, callee, callee_signature,
           coalesce(sum(samples), 0) AS samples, sum(call_count) AS call_count
    FROM sites
    GROUP BY site, runtime, compiler, tier, tier_name, regime, caller, caller_signature, frame_offset, callee, callee_signature
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY runtime, compiler, tier, tier_name, regime
                                 ORDER BY CASE WHEN :measure = 'samples' THEN samples ELSE call_count END DESC NULLS LAST,
                                          samples DESC, call_count DESC NULLS LAST, site) AS place
    FROM totals
    WHERE samples > 0 OR call_count > 0
), listed AS (
    SELECT s.* FROM sites s JOIN ranked r ON r.site = s.site WHERE :top = 0 OR place <= :top
), inlined AS (
    SELECT site, count(DISTINCT (d.run_id, compile_id)) AS n
    FROM listed s
    JOIN decisions d ON d.run_id = s.run_id AND d.frame_id = s.frame_id AND d.callee_id = s.callee_id
     AND d.frame_offset IS NOT DISTINCT FROM s.frame_offset
    WHERE outcome = 'inlined'
    GROUP BY site
), verdicts AS (
    SELECT site, d.*, count(*) OVER (PARTITION BY site, cause) AS alike,
           dense_rank() OVER (PARTITION BY site ORDER BY d.run_id, compile_id) AS nth
    FROM listed s
    JOIN refusals d ON d.run_id = s.run_id AND d.frame_id = s.frame_id AND d.callee_id IS NOT DISTINCT FROM s.callee_id
     AND d.frame_offset IS NOT DISTINCT FROM s.frame_offset AND d.compiler IS NOT DISTINCT FROM s.compiler
     AND d.tier IS NOT DISTINCT FROM s.tier AND d.tier_name IS NOT DISTINCT FROM s.tier_name
     AND d.regime IS NOT DISTINCT FROM s.regime
), chosen AS (
    -- A site is described by one refusal: of those with its commonest reason, the shallowest and then the latest.
    SELECT *, max(nth) OVER (PARTITION BY site) AS n_refused,
           row_number() OVER (PARTITION BY site
                              ORDER BY alike DESC, depth NULLS LAST, compile_id DESC, run_id, ordinal) AS choice
    FROM verdicts
), explained AS (
    SELECT v.*, m.full_name AS root, coalesce(l.vm_flag, r.flag) AS flag,
           coalesce(cast(l.value AS STRING), u.flags[r.flag]) AS flag_value,
           CASE WHEN v.reason_class <> 'too large' THEN NULL WHEN v.compiler = 'c1' THEN c.bytes ELSE l.value END AS limit_bytes
    FROM chosen v
    JOIN runs u ON u.run_id = v.run_id
    LEFT JOIN methods m ON m.run_id = v.run_id AND m.method_id = v.root_id
    LEFT JOIN run_reasons r ON r.run_id = v.run_id AND r.compiler = v.compiler AND r.reason = v.cause
    LEFT JOIN inline_limits l ON l.run_id = v.run_id AND l.flag = r.flag
    LEFT JOIN inline_limits t ON t.run_id = v.run_id AND t.flag = 'C1MaxTrivialSize'
    LEFT JOIN c1_limits c ON c.size = l.value AND c.trivial = t.value AND c.depth = v.depth
    WHERE choice = 1
)
SELECT r.runtime, r.compiler, r.tier, r.tier_name, r.regime, place,
       CASE WHEN n_cpu > 0 THEN cast(samples AS BIGINT) END AS samples, samples / nullif(n_cpu, 0) AS sample_share,
       cast(r.call_count AS BIGINT) AS call_count, cause AS reason,
       CASE WHEN callee_bytes > limit_bytes THEN callee_bytes - limit_bytes END AS bytes_over, flag,
       callee, caller, r.frame_offset AS call_offset, callee_bytes, limit_bytes, flag_value,
       -- The refusals that each compiler tests for only after it has looked for a directive.
       coalesce(CASE r.compiler
                WHEN 'c2' THEN reason_class IN ('too large', 'already compiled', 'cold', 'exception')
                WHEN 'c1' THEN reason_class IN ('too large', 'too much stack', 'budget')
                            OR cause = 'inlining too deep' OR cause LIKE '% Throwable constructors' END, false) AS forceable,
       cast(n_refused AS BIGINT) AS n_refused, coalesce(i.n, 0) AS n_inlined, cast(coalesce(n_cpu, 0) AS BIGINT) AS n_cpu,
       reason_class, root, depth, caller_signature, callee_signature, e.run_id, e.compile_id
FROM ranked r
JOIN explained e ON e.site = r.site
LEFT JOIN inlined i ON i.site = r.site
LEFT JOIN profiles p ON p.runtime IS NOT DISTINCT FROM r.runtime AND p.regime IS NOT DISTINCT FROM r.regime
-- Tiers that only gather a profile come last.
ORDER BY r.runtime NULLS LAST, r.regime DESC NULLS LAST, r.compiler DESC NULLS LAST, r.tier NULLS LAST, r.tier_name NULLS LAST, place
