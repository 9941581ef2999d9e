-- A tier's rank. RyuJIT numbers its OSR and instrumented tiers above the final ones, 4 and 2.
CASE WHEN compiler IS DISTINCT FROM 'ryujit' THEN tier
     ELSE CASE tier WHEN 4 THEN 7 WHEN 2 THEN 6 WHEN 7 THEN 4 WHEN 6 THEN 3 WHEN 3 THEN 2 ELSE tier END END
