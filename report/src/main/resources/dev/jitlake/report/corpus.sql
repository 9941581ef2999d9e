-- What the report is over, per runtime version.
SELECT runtime, runtime_version, instrumentation, count(*) AS runs
FROM studied_runs
GROUP BY ALL
ORDER BY runs DESC, runtime NULLS LAST, runtime_version NULLS LAST, instrumentation NULLS LAST
