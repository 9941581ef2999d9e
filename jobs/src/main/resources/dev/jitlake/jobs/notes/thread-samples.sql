SELECT cast(cast(sum(weight) AS BIGINT) AS STRING)
       || ' samples of .NET threads outside managed code, waiting or in native code, are in no share.' AS note,
       cast(sum(weight) AS BIGINT) AS samples
FROM (SELECT CASE WHEN kind = 'native' THEN self_weight ELSE least(coalesce(native_weight, 0), self_weight) END AS weight
      FROM samples) s
HAVING sum(weight) > 0
