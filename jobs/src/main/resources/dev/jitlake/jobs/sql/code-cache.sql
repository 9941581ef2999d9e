-- question: How full did the code cache get, and when was it full?
-- about: The fullest of the `n` stored readings of each run and segment, at `at_ns`. The segment `all` is the whole cache, from
--   the log; the others are its heaps, from JFR. `first_full_ns` is when the VM first found no room, which one full heap can
--   cause, and `times_full` counts that over the whole run. `used_bytes` needs the cache's size, from a recording or from
--   -XX:ReservedCodeCacheSize. See [the manual](compiled-code.md#the-code-cache).
-- param: step_ms count = 0 -- Gives a row for each stretch of so many milliseconds; 0 takes the run as one.
-- shows: segment+at_ns+used_bytes+free_bytes, used_share, first_full_ns, times_full, reserved_bytes, nmethods
-- groups: run_id
-- optional: configuration program
-- empty: That takes HotSpot's compilation log, or JFR with datasets/jit.jfc or the JDK's own settings.
--   Lakes of earlier releases need 'ingest --refresh'.
WITH readings AS (
    SELECT *, floor(at_ns / nullif(1e6 * :step_ms, 0)) AS stretch FROM code_cache
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY run_id, segment, stretch ORDER BY free_bytes, at_ns, nmethods NULLS LAST) AS place,
           min(CASE WHEN is_full THEN at_ns END) OVER w AS first_full_ns, count(*) OVER w AS n
    FROM readings
    WINDOW w AS (PARTITION BY run_id, segment, stretch)
)
SELECT k.configuration, k.program, r.segment, r.at_ns, r.reserved_bytes - r.free_bytes AS used_bytes,
       (r.reserved_bytes - r.free_bytes) / nullif(r.reserved_bytes, 0) AS used_share, r.free_bytes, r.reserved_bytes, r.nmethods,
       r.first_full_ns, coalesce(f.value, 0) AS times_full, r.n, r.run_id
FROM ranked r
JOIN run_configurations k ON k.run_id = r.run_id
LEFT JOIN counters f ON f.run_id = r.run_id AND f.name = 'code_cache_full'
WHERE r.place = 1
ORDER BY f.value IS NULL, k.program NULLS LAST, k.configuration NULLS FIRST, r.run_id, r.segment <> 'all', r.segment, r.at_ns
