package dev.jitlake.jobs.whatif;

/**
 * One compilation under a change.
 *
 * @param recorded the counts of its tree as it is
 * @param replayed those of its tree as it would be
 */
record Prediction(Run run, Compilation compilation, Change change, Tally recorded, Tally replayed, Cost predicted) {
    Group group() {
        return Group.of(run, compilation);
    }
}
