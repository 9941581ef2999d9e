package dev.jitlake.jobs.whatif;

import java.util.List;
import java.util.function.Consumer;

/**
 * What to predict, and who takes the predictions: one run's after another's, each run's in order.
 *
 * @param runs of one compiler and the same settings; the prices are fitted to these alone
 */
record Study(List<Run> runs, List<Change> changes, Consumer<Prediction> receiver) {
    String compiler() {
        return runs.get(0).compiler();
    }

    Settings settings() {
        return runs.get(0).settings();
    }
}
