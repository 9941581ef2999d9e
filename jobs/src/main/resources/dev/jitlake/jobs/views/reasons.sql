-- The inline reasons that jitlake knows.
-- column: compiler -- The compiler that gives the reason.
-- column: reason -- Its text, as in `inlines`.
-- column: reason_class -- The reason in a vocabulary that the runtimes share.
-- column: flag -- The flag that governs it. NULL if none does. `run_reasons` corrects it for a run's limits.
/* rows */
