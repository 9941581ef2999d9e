-- question: Which refused calls are hot, why were they refused, and which flag governs that?
-- about: One row per call site that `n_refused` methods' last compilations left as a call; `n_inlined` others inlined it.
--   `samples` are one program's CPU samples at and inside the call, and `call_count` is the JIT's own profile. A callee too
--   large is `bytes_over` the `limit_bytes` that held at its depth; for InlineSmallCode that is an upper bound, from its
--   `callee_code_bytes`. `alloc_bytes` were sampled inside the call, and `caller_alloc_bytes` in the caller itself.
--   `--directives FILE` writes a HotSpot file that
--   forces the listed sites that are `forceable`. `include` and `exclude` go by the `caller`. [The manual](hot.md) defines the other columns.
-- param: measure samples|calls = samples -- What to rank by. The other breaks ties.
-- param: reason_class text = -- Only this class, such as 'too large'. Empty takes all.
-- param: tier integer = -1 -- Only this tier, such as 4 for C2. Negative takes all.
-- param: top count = 10 -- Rows for each program and group, and as many of the class 'not direct'; 0 gives all.
-- shows: callee+reason+caller, line, samples, call_count, bytes_over, flag, alloc_bytes, sample_share
-- groups: n_cpu
-- optional: configuration program sampler source_file line
-- notes: coverage, thread-samples, lines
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
), weights AS (
    SELECT s.*, s.kind = 'alloc' AS is_alloc FROM samples s JOIN run_samplers p ON p.run_id = s.run_id AND s.kind IN (sampler, 'alloc')
), cpu_samples AS (
    SELECT run_id FROM weights WHERE NOT is_alloc
), code AS (
    -- The compilations of `studied_final_inlines`. Chosen from that view, the runs would be dropped only after its joins.
    SELECT run_id, compile_id, method_id AS root_id, runtime, compiler, tier, tier_name, regime
    FROM (SELECT *, row_number() OVER (PARTITION BY run_id, method_id, is_osr ORDER BY compile_id DESC) AS recency
          FROM studied_compilations
          WHERE run_id IN (SELECT run_id FROM cpu_samples UNION SELECT run_id FROM inlines WHERE call_count > 0)) c
    WHERE recency = 1
), decisions AS (
    -- Only HotSpot's stacks have frames for inlined methods; elsewhere a call is sampled in its root, at no known offset.
    SELECT run_id, compiler, tier, tier_name, regime, compile_id, root_id, ordinal, depth, callee_id, callee_bytes, callee_compile_id,
           tree_bytes_before, limit_flag, outcome, reason_class, coalesce(site_count, call_count) AS call_count,
           CASE WHEN runtime = 'hotspot' THEN caller_id ELSE root_id END AS frame_id,
           CASE WHEN runtime = 'hotspot' THEN call_offset END AS frame_offset, coalesce(cached_cause, reason) AS cause
    FROM inlines
    JOIN code USING (run_id, compile_id)
), refusals AS (
    SELECT * FROM decisions
    -- The refusals of a compiler that logs no counts can be ranked only in a run with samples.
    WHERE outcome = 'refused' AND (:tier < 0 OR tier = :tier)
      AND (compiler IN (SELECT compiler FROM decisions WHERE call_count > 0)
           OR run_id IN (SELECT run_id FROM cpu_samples))
      AND (:reason_class = '' OR reason_class = :reason_class)
), profiled AS (
    -- The runs of one `profile` are repeats.
    SELECT r.run_id, runtime, configuration, program, sampler,
           dense_rank() OVER (ORDER BY runtime NULLS LAST, forced_compiler NULLS FIRST, program_id, configuration NULLS FIRST, sampler) AS profile
    FROM studied_runs r
    JOIN run_samplers p ON p.run_id = r.run_id
), sampled AS (
    SELECT s.run_id, is_alloc, s.method_id, call_offset, callee_id, t.method_name || t.signature AS override, site_weight,
           greatest(self_weight - coalesce(native_weight, 0), 0) AS self_weight,
           total_weight - coalesce(native_weight, 0) AS total_weight
    FROM weights s
    LEFT JOIN methods t ON t.run_id = s.run_id AND t.method_id = s.callee_id
), calls AS (
    -- Several compilations read one profile, so their counts may not be summed.
    SELECT run_id, compiler, tier, tier_name, regime, frame_id, frame_offset, callee_id, max(call_count) AS call_count,
           bool_or(reason_class IS NOT DISTINCT FROM 'not direct') AS is_indirect
    FROM refusals
    GROUP BY run_id, compiler, tier, tier_name, regime, frame_id, frame_offset, callee_id
), per_run AS (
    -- A recursive stack is in the rows of several targets, so only `site_weight` can give their sum.
    SELECT d.*, c.full_name AS callee, c.signature AS callee_signature,
           max(site_weight) FILTER (WHERE NOT is_alloc AND s.call_offset = frame_offset) AS through_site,
           coalesce(sum(self_weight) FILTER (WHERE NOT is_alloc AND s.call_offset = frame_offset), 0)
           + coalesce(max(total_weight) FILTER (
                 WHERE NOT is_alloc AND (frame_offset IS NULL OR s.call_offset = frame_offset) AND (s.callee_id = d.callee_id
                    OR (is_indirect AND s.callee_id IS NOT NULL AND (frame_offset IS NOT NULL OR override = c.method_name || c.signature)))
             ), 0) AS at_call_or_in_target,
           coalesce(max(site_weight) FILTER (WHERE is_alloc AND is_indirect AND s.call_offset = frame_offset),
                    max(total_weight) FILTER (WHERE is_alloc AND (frame_offset IS NULL OR s.call_offset = frame_offset OR self_weight > 0)
                                              AND (s.callee_id = d.callee_id OR (is_indirect AND override = c.method_name || c.signature))),
                    0) AS alloc_bytes,
           coalesce(sum(self_weight) FILTER (WHERE is_alloc), 0) AS caller_alloc_bytes
    FROM calls d
    LEFT JOIN methods c ON c.run_id = d.run_id AND c.method_id = d.callee_id
    -- The filters above choose the offsets. With an OR in an outer join, DuckDB would try each call with each sample.
    LEFT JOIN sampled s ON s.run_id = d.run_id AND s.method_id = d.frame_id
    GROUP BY d.run_id, compiler, tier, tier_name, regime, frame_id, frame_offset, d.callee_id, call_count, is_indirect,
             c.full_name, c.signature
), sites AS (
    SELECT p.*, profile, f.full_name AS caller, f.signature AS caller_signature,
           CASE WHEN is_indirect THEN coalesce(through_site, at_call_or_in_target) ELSE least(through_site, at_call_or_in_target) END AS samples,
           dense_rank() OVER (ORDER BY profile, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST, regime NULLS LAST, f.full_name,
                              f.signature NULLS LAST, frame_offset NULLS LAST, callee NULLS LAST, callee_signature NULLS LAST) AS site
    FROM per_run p
    JOIN profiled r ON r.run_id = p.run_id
    JOIN methods f ON f.run_id = p.run_id AND f.method_id = p.frame_id
    ANTI JOIN left_out_methods o ON o.run_id = p.run_id AND o.method_id = p.frame_id
), profiles AS (
    SELECT profile, runtime, configuration, program, sampler, sum(self_weight) FILTER (WHERE NOT is_alloc) AS n_cpu,
           sum(self_weight) FILTER (WHERE is_alloc) AS n_alloc
    FROM profiled r
    LEFT JOIN sampled s ON s.run_id = r.run_id
    GROUP BY profile, runtime, configuration, program, sampler
), totals AS (
    SELECT site, profile, compiler, tier, tier_name, regime, caller, caller_signature, frame_offset, callee, callee_signature,
           sum(samples) AS samples, sum(call_count) AS call_count, bool_or(is_indirect) AS is_indirect,
           sum(alloc_bytes) AS alloc_bytes, sum(caller_alloc_bytes) AS caller_alloc_bytes,
           CASE WHEN :measure = 'samples' THEN sum(samples) ELSE sum(call_count) END AS heat
    FROM sites
    GROUP BY site, profile, compiler, tier, tier_name, regime, caller, caller_signature, frame_offset, callee, callee_signature
), ranked AS (
    -- No flag or directive helps an indirect call, so those do not take the places of the others.
    SELECT *, row_number() OVER (PARTITION BY profile, compiler, tier, tier_name, regime
                                 ORDER BY heat DESC NULLS LAST, samples DESC, call_count DESC NULLS LAST, site) AS place,
           row_number() OVER (PARTITION BY profile, compiler, tier, tier_name, regime, is_indirect
                              ORDER BY heat DESC NULLS LAST, samples DESC, call_count DESC NULLS LAST, site) AS place_in_kind
    FROM totals
    WHERE samples > 0 OR call_count > 0
), listed AS (
    SELECT s.* FROM sites s JOIN ranked r ON r.site = s.site WHERE :top = 0 OR place_in_kind <= :top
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
), barred AS (
    -- C2 tests a callee's size before these, so only another site shows them.
    SELECT DISTINCT run_id, callee_id FROM inlines WHERE outcome = 'refused' AND reason_class IN ('annotation', 'no body')
), explained AS (
    SELECT v.*, m.full_name AS root, nullif(coalesce(limit_flag, r.flag), 'none') AS flag,
           coalesce(cast(l.value AS STRING), u.flags[coalesce(limit_flag, r.flag)]) AS flag_value,
           f.source_file, n.line,
           CASE WHEN r.flag = 'InlineSmallCode' AND k.tier = 4 THEN coalesce(k.instruction_bytes, k.code_bytes) END AS callee_code_bytes,
           -- At a site that is not hot, C2 allows a quarter of InlineSmallCode.
           CASE WHEN r.flag = 'InlineSmallCode' THEN CASE WHEN cause LIKE '% medium %' THEN cast(floor(l.value / 4) AS INT) ELSE l.value END
                WHEN v.reason_class <> 'too large' THEN NULL WHEN v.compiler = 'c1' THEN c.bytes ELSE l.value END AS limit_bytes,
           CASE WHEN e.identity IS DISTINCT FROM 'exact' OR u.runtime_version LIKE '1.%' OR b.run_id IS NOT NULL THEN false
                -- The refusals that each compiler tests for only after it has looked for a directive.
                WHEN v.compiler = 'c1' AND (v.reason_class IN ('too large', 'too much stack', 'budget')
                                            OR cause = 'inlining too deep' OR cause LIKE '% Throwable constructors') THEN true
                WHEN v.compiler = 'c2' AND v.reason_class IN ('too large', 'already compiled', 'cold', 'exception')
                -- A forced callee still obeys MaxInlineLevel, and with its caller's tree stays under DesiredMethodLimit.
                THEN coalesce(v.depth - 1 <= d.value, true)
                     AND (u.flags['ClipInlining'] IS NOT DISTINCT FROM 'false'
                          OR callee_bytes + coalesce(CASE WHEN v.depth = 1 THEN tree_bytes_before END, f.bytecode_bytes, 0) < 8000)
                ELSE false END AS forceable
    FROM chosen v
    JOIN runs u ON u.run_id = v.run_id
    LEFT JOIN methods m ON m.run_id = v.run_id AND m.method_id = v.root_id
    LEFT JOIN methods f ON f.run_id = v.run_id AND f.method_id = v.frame_id
    LEFT JOIN methods e ON e.run_id = v.run_id AND e.method_id = v.callee_id
    LEFT JOIN compilations k ON k.run_id = v.run_id AND k.compile_id = v.callee_compile_id
    LEFT JOIN source_lines n ON n.run_id = v.run_id AND n.method_id = v.frame_id AND n.call_offset = v.frame_offset
    LEFT JOIN barred b ON b.run_id = v.run_id AND b.callee_id = v.callee_id
    LEFT JOIN run_reasons r ON r.run_id = v.run_id AND r.compiler = v.compiler AND r.reason = v.cause
    LEFT JOIN inline_limits l ON l.run_id = v.run_id AND l.flag = r.flag
    LEFT JOIN inline_limits t ON t.run_id = v.run_id AND t.flag = 'C1MaxTrivialSize'
    LEFT JOIN inline_limits d ON d.run_id = v.run_id AND d.flag = 'MaxInlineLevel'
    LEFT JOIN c1_limits c ON c.size = l.value AND c.trivial = t.value AND c.depth = v.depth
    WHERE choice = 1
)
SELECT runtime, configuration, program, r.compiler, r.tier, r.tier_name, r.regime, place,
       CASE WHEN n_cpu > 0 THEN cast(samples AS BIGINT) END AS samples, samples / nullif(n_cpu, 0) AS sample_share,
       cast(r.call_count AS BIGINT) AS call_count, cause AS reason,
       CASE WHEN reason_class = 'too large' AND callee_bytes > limit_bytes THEN callee_bytes - limit_bytes
            WHEN callee_code_bytes > limit_bytes THEN callee_code_bytes - limit_bytes END AS bytes_over, flag,
       callee, caller, r.frame_offset AS call_offset, callee_bytes, limit_bytes, flag_value, forceable,
       cast(n_refused AS BIGINT) AS n_refused, coalesce(i.n, 0) AS n_inlined, cast(coalesce(n_cpu, 0) AS BIGINT) AS n_cpu,
       reason_class, root, depth, caller_signature, callee_signature, e.run_id, e.compile_id, nullif(sampler, 'cpu') AS sampler,
       source_file, line, callee_code_bytes, CASE WHEN n_alloc > 0 THEN cast(alloc_bytes AS BIGINT) END AS alloc_bytes,
       alloc_bytes / nullif(n_alloc, 0) AS alloc_share, CASE WHEN n_alloc > 0 THEN cast(caller_alloc_bytes AS BIGINT) END AS caller_alloc_bytes
FROM ranked r
JOIN explained e ON e.site = r.site
JOIN profiles p ON p.profile = r.profile
LEFT JOIN inlined i ON i.site = r.site
-- Tiers that only gather a profile come last.
ORDER BY r.profile, r.regime DESC NULLS LAST, r.compiler DESC NULLS LAST, r.tier NULLS LAST, r.tier_name NULLS LAST, place
