-- What the selected runs hold beside compilations. A section whose table is empty runs no job.
SELECT (SELECT count(*) FROM runs) AS runs, (SELECT count(*) FROM benchmarks) AS cases,
       (SELECT count(*) FROM inline_trials) AS trials, (SELECT count(*) FROM inline_steps) AS steps,
       (SELECT count(*) FROM receivers) AS receivers, (SELECT count(*) FROM allocations) AS allocations,
       (SELECT count(*) FROM eliminations) AS eliminations, (SELECT count(*) FROM frame_samples) AS frame_samples,
       (SELECT count(*) FROM code_cache) AS code_cache
