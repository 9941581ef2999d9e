package dev.jitlake.jobs.whatif;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The checks of the sweeps that start from the same recorded runs, which are thus read once. */
final class Checks {
    private final Map<Flag, Sweep> sweeps = new TreeMap<>();
    private final Map<Flag, Map<Group, Check>> checks = new TreeMap<>();
    private final Study study;

    private Checks(List<Sweep> sweeps) {
        for (Sweep sweep : sweeps) {
            this.sweeps.put(sweep.flag(), sweep);
            checks.put(sweep.flag(), new TreeMap<>(Group.ORDER));
        }
        List<Change> changes =
                sweeps.stream().flatMap(sweep -> sweep.changes().stream()).toList();
        study = new Study(sweeps.get(0).recorded(), changes, this::addPredicted);
    }

    /** How many costs the checks of such sweeps keep: one for each predicted and each real compilation. */
    static long held(List<Sweep> sweeps) {
        long held = 0;
        for (Sweep sweep : sweeps) {
            held += compilations(sweep.recorded()) * sweep.reruns().size() + compilations(sweep.allReruns());
        }
        return held;
    }

    /** @param batch lists of sweeps, each from the same recorded runs */
    static List<Check> of(Predictor predictor, List<List<Sweep>> batch) {
        List<Checks> all = batch.stream().map(Checks::new).toList();
        predictor.predict(all.stream().map(checks -> checks.study).toList());
        addReal(predictor.corpus(), all);
        return all.stream()
                .flatMap(checks -> checks.checks.values().stream())
                .flatMap(groups -> groups.values().stream())
                .toList();
    }

    private void addPredicted(Prediction prediction) {
        Flag flag = prediction.change().flag();
        groups(flag)
                .computeIfAbsent(
                        prediction.group(), group -> new Check(Objects.requireNonNull(sweeps.get(flag)), group))
                .addPredicted(prediction);
    }

    /** In a sweep of two flags, a run is the rerun of two sweeps. */
    private static void addReal(Corpus corpus, List<Checks> all) {
        Map<List<String>, Run> reruns = new LinkedHashMap<>();
        Map<List<String>, List<Map<Group, Check>>> takers = new HashMap<>();
        for (Checks checks : all) {
            for (Sweep sweep : checks.sweeps.values()) {
                for (Run run : sweep.allReruns()) {
                    reruns.put(keyOf(run), run);
                    takers.computeIfAbsent(keyOf(run), key -> new ArrayList<>()).add(checks.groups(sweep.flag()));
                }
            }
        }
        corpus.forEachCompilation(List.copyOf(reruns.values()), (run, compilation) -> {
            Group group = Group.of(run, compilation);
            for (Map<Group, Check> groups : Objects.requireNonNull(takers.get(keyOf(run)))) {
                Check check = groups.get(group);
                if (check != null && compilation.isChosen()) {
                    check.addReal(run, compilation);
                }
            }
        });
    }

    private static List<String> keyOf(Run run) {
        return List.of(run.id(), run.compiler());
    }

    private Map<Group, Check> groups(Flag flag) {
        return Objects.requireNonNull(checks.get(flag));
    }

    private static long compilations(List<Run> runs) {
        return runs.stream().mapToLong(Run::compilations).sum();
    }
}
