-- param: per class|run
-- param: compiler text
-- notes: sizes log-times remote-times
-- empty: Ingest a trace that has code sizes or JIT times.
-- The compilations that were recorded alike, numbered so that costs.sql need not repeat their texts in each row.
SELECT *, row_number() OVER (ORDER BY runtime NULLS LAST, configuration NULLS LAST, compiler NULLS LAST, tier NULLS LAST, tier_name NULLS LAST,
                                      regime NULLS LAST, instrumentation NULLS LAST, time_source NULLS LAST, run_id NULLS LAST) AS id
FROM (SELECT DISTINCT runtime, configuration, compiler, tier, tier_name, regime, instrumentation, time_source,
             CASE WHEN :per = 'run' THEN run_id END AS run_id
      FROM studied_compilations
      WHERE bytecode_bytes > 0 AND (:compiler = '' OR compiler = :compiler)) g
ORDER BY id
