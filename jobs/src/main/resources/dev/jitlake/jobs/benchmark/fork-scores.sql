-- Each fork's mean, and the spread of its iterations. In sample mode an iteration is many weighted rows.
WITH per_iteration AS (
    SELECT run_id, case_id, fork, sum(value * coalesce(weight, 1)) AS total, sum(coalesce(weight, 1)) AS counted,
           max(allocated_bytes_per_op) AS bytes
    FROM iterations
    GROUP BY run_id, case_id, fork, iteration
)
SELECT run_id, case_id, count(*) AS n, sum(total) / sum(counted) AS mean, stddev_samp(total / counted) AS stddev,
       count(bytes) AS bytes_n, avg(bytes) AS bytes_mean, stddev_samp(bytes) AS bytes_stddev
FROM per_iteration
GROUP BY run_id, case_id, fork
ORDER BY run_id, case_id, fork NULLS LAST
