-- What the selected runs hold beside compilations.
SELECT (SELECT count(*) FROM runs) AS runs, (SELECT count(*) FROM benchmarks) AS cases,
       (SELECT count(*) FROM inline_trials) AS trials, (SELECT count(*) FROM inline_steps) AS steps
