-- notes: lines
SELECT runtime, instrumentation, is_censored, complete, flags FROM runs
