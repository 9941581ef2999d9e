package dev.jitlake.jobs.trend;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.compare.ComparedRun;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The repeats that one series has at one value of the label.
 *
 * @param place of that value in the label's order
 * @param setup the settings, version, recording and other labels that they share
 */
record Night<T>(int place, Map<String, String> setup, List<T> repeats) {
    /** What, beside the label, a run must share with another to be its repeat. */
    static Map<String, String> setupOf(ComparedRun run, String label) {
        Map<String, String> setup = run.namingLabels();
        setup.putAll(run.setup().settings());
        setup.putAll(run.setup().columns());
        setup.keySet().removeAll(List.of(label, "run_id"));
        return setup;
    }

    SortedSet<String> differencesFrom(Night<?> other) {
        SortedSet<String> keys = new TreeSet<>(setup.keySet());
        keys.addAll(other.setup.keySet());
        keys.removeIf(key -> Objects.equals(setup.get(key), other.setup.get(key)));
        return keys;
    }

    /** As in "MaxInlineSize: default → 70"; empty if nothing changed. */
    String changesSince(Night<?> earlier) {
        return differencesFrom(earlier).stream()
                .map(key -> key + ": " + earlier.valueOf(key) + " → " + valueOf(key))
                .collect(joining(", "));
    }

    String describe(Collection<String> keys) {
        return keys.stream().map(key -> key + "=" + valueOf(key)).collect(joining(", "));
    }

    private String valueOf(String key) {
        return setup.getOrDefault(key, "default");
    }
}
