-- question: How fast is each benchmark, and can its result be trusted?
-- about: One row per case and run. `mean`, `error`, `stddev` and `median` are in `unit`, and `error` is half of the 99.9%
--   interval. With `is_recomputed` they come from the `n` iterations; otherwise they are as the harness printed them,
--   and without iterations few warnings can be worked out. `warnings` says why a result is doubtful or missing; [Formats](formats.md#benchmark-results) has the rules.
--   `methods_jitted`, `methods_tiered`, `jit_allocated_bytes` and JMH's `jit_time_ns` are totals for a whole process.
--   `measured_jit_time_ns` fell within the measured iterations; much of it means too little warm-up.
-- param: match text = -- Only the benchmarks whose name contains this text.
-- shows: benchmark+params+mean+unit+n, error, allocated_bytes_per_op, warnings, median
-- groups: run_id job mode threads
-- empty: Ingest BenchmarkDotNet's log, JSON, CSV or Markdown, or the JSON that JMH writes with -rf json.
SELECT b.benchmark, b.job, b.params, b.mode, b.unit, b.mean, b.error, b.stddev, b.median, b.n, b.mvalue,
       b.allocated_bytes_per_op, b.warnings, b.higher_is_better, b.is_recomputed,
       b.methods_jitted, b.methods_tiered, b.jit_allocated_bytes, b.code_bytes, r.labels, b.run_id, b.case_id,
       b.threads, b.jit_time_ns, b.measured_jit_time_ns
FROM benchmarks b
JOIN runs r ON r.run_id = b.run_id
WHERE contains(b.benchmark, :match)
ORDER BY b.benchmark, b.job NULLS FIRST, b.mode NULLS LAST, b.case_id, b.run_id
