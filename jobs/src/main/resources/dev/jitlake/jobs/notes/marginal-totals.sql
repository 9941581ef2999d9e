SELECT concat_ws(', ', runtime || ' ' || compiler, coalesce(tier_name, 'tier ' || tier), regime, configuration) || ': over '
       || count(*) || ' measured, an inline adds a mean of ' || cast(round(avg(size_delta_bytes)) AS BIGINT) || ' bytes'
       || coalesce(' and ' || cast(round(avg(time_delta_ns) / 1000) AS BIGINT) || ' µs of JIT time', '') || '; '
       || count(*) FILTER (WHERE size_delta_bytes < 0) || ' shrink the code. marginal-cost --param by=il_bytes splits them by size.'
       AS note, count(*) AS inlines
FROM named_steps
WHERE status = 'measured'
GROUP BY runtime, configuration, compiler, tier, tier_name, regime
ORDER BY note
