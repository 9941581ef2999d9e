-- The methods whose totals moved most from each even set to the next one, for each measure. A method has its mean over the
-- repeats, and 0 where it was not compiled. Times in 1 ms steps are not ranked.
-- param: top count
WITH /* include work */, sizes AS (
    SELECT run_set, count(*) AS runs FROM run_sets GROUP BY run_set
), means AS (
    SELECT w.run_set, compiler, tier, tier_name, regime, method, signature, measure,
           sum(CASE measure WHEN 'code_bytes' THEN code_bytes WHEN 'jfr_code_bytes' THEN jfr_code_bytes WHEN 'inlines' THEN inline_count
                    ELSE CASE WHEN time_source <> 'log' THEN jit_time_ns END END)
               / CASE WHEN bool_or(is_bulk) THEN count(DISTINCT run_id) ELSE max(runs) END AS figure
    FROM work w
    JOIN sizes s ON s.run_set = w.run_set
    CROSS JOIN (VALUES ('code_bytes'), ('jfr_code_bytes'), ('inlines'), ('jit_time_ns')) t(measure)
    GROUP BY w.run_set, compiler, tier, tier_name, regime, method, signature, measure
), moved AS (
    SELECT cast(floor(run_set / 2) AS INT) AS pair, compiler, tier, tier_name, regime, method, signature, measure,
           round(sum((2 * (run_set % 2) - 1) * figure)) AS delta
    FROM means
    GROUP BY ALL
    -- A method that was compiled but not timed has no known change.
    HAVING count(figure) = count(*)
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY pair, compiler, tier, tier_name, regime, measure
                                 ORDER BY abs(delta) DESC, method, signature NULLS LAST) AS place
    FROM moved
    WHERE delta <> 0
)
SELECT * FROM ranked WHERE place <= :top ORDER BY pair, place
