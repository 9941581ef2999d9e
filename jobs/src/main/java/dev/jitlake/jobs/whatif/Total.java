package dev.jitlake.jobs.whatif;

import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The sum of the predictions for one group and change. */
final class Total {
    final Set<String> runs = new HashSet<>();
    final Set<String> targets = new TreeSet<>();
    private final Set<String> repeats = new HashSet<>();
    final Tally recorded = new Tally();
    final Tally replayed = new Tally();
    long compilations;
    long timed;
    Cost observed = Cost.ZERO;
    Cost predicted = Cost.ZERO;

    void add(Prediction prediction) {
        Cost cost = prediction.compilation().observed();
        boolean isTimed = !Double.isNaN(cost.jitTimeNs());
        if (runs.add(prediction.run().id()) && prediction.run().labels().containsKey("target")) {
            targets.add(prediction.run().labels().get("target"));
        }
        repeats.add(prediction.run().labels().getOrDefault("repeat", ""));
        recorded.add(prediction.recorded());
        replayed.add(prediction.replayed());
        compilations++;
        timed += isTimed ? 1 : 0;
        observed = observed.plus(isTimed ? cost : cost.withoutTime());
        predicted = predicted.plus(
                isTimed ? prediction.predicted() : prediction.predicted().withoutTime());
    }

    int repeats() {
        return repeats.size();
    }

    /** 0 if none was wanted. */
    double bodiesMissingShare() {
        return (double) replayed.bodiesMissing / Math.max(1, replayed.bodiesWanted);
    }

    double stacksUnknownShare() {
        return (double) replayed.stacksUnknown / Math.max(1, replayed.bodiesWanted);
    }

    @Nullable
    Double replayMatchShare() {
        return Cells.fraction((double) recorded.agreed / recorded.decided);
    }
}
