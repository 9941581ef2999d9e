SELECT shards || CASE WHEN shards = 1 THEN ' shard of a capture is' ELSE ' shards of captures are' END
       || ' missing (failed, unfinished or not ingested), so totals are too low. Run the same capture again, and ingest it.' AS note,
       shards
FROM (SELECT cast(sum(amount) AS BIGINT) AS shards
      FROM (SELECT DISTINCT capture, amount FROM run_gaps WHERE gap = 'missing-shards') c) s
WHERE shards > 0
