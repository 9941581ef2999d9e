package dev.jitlake.jobs.whatif;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one target and compiler that differ in one flag alone.
 *
 * @param recorded those to predict from
 * @param reruns the others, by their value
 */
record Sweep(Flag flag, List<Run> recorded, SortedMap<Integer, List<Run>> reruns) {
    /** @param from the value to predict from; null for the default, or else the lowest */
    static List<Sweep> among(List<Run> runs, Flag flag, @Nullable Integer from) {
        Map<List<Object>, SortedMap<Integer, List<Run>>> families = new LinkedHashMap<>();
        for (Run run : runs) {
            if (run.settings().governs(flag, run.compiler())) {
                List<Object> family = List.of(
                        run.program(),
                        run.compiler(),
                        run.instrumentation(),
                        run.settings().with(flag, 0));
                families.computeIfAbsent(family, key -> new TreeMap<>())
                        .computeIfAbsent(run.settings().value(flag), value -> new ArrayList<>())
                        .add(run);
            }
        }
        List<Sweep> sweeps = new ArrayList<>();
        for (SortedMap<Integer, List<Run>> byValue : families.values()) {
            int usual = byValue.values().iterator().next().get(0).settings().defaultOf(flag);
            List<Run> recorded =
                    byValue.remove(from != null ? from : byValue.containsKey(usual) ? usual : byValue.firstKey());
            if (recorded != null && !byValue.isEmpty()) {
                sweeps.add(new Sweep(flag, recorded, byValue));
            }
        }
        return sweeps;
    }

    Settings settings() {
        return recorded.get(0).settings();
    }

    List<Run> allReruns() {
        return reruns.values().stream().flatMap(List::stream).toList();
    }

    List<Change> changes() {
        return reruns.keySet().stream().map(value -> new Change(flag, value)).toList();
    }
}
