package dev.jitlake.jobs.benchmark;

import static java.util.stream.Collectors.groupingBy;

import dev.jitlake.jobs.result.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Sorts the trials of one case into named configurations. */
final class Configurations {
    private static final String NUMBER_OR_SWITCH = "0|[1-9][0-9]*|true|false";

    private Configurations() {}

    /**
     * Trials whose forks ran with other flags are never pooled: what differs joins their names.
     *
     * @param chosen the labels or flags that name a configuration; if none, the labels that vary
     */
    static Map<String, List<Trial>> of(List<Trial> trials, List<String> chosen, Set<Note> notes) {
        List<String> keys = chosen.isEmpty() ? namingLabels(trials) : chosen;
        Map<String, List<Trial>> named = new TreeMap<>();
        for (List<Trial> alike : trials.stream()
                .collect(groupingBy(trial -> trial.settings(keys)))
                .values()) {
            List<String> differing = varying(alike, Trial::setup);
            varying(alike, Trial::labels)
                    .forEach(key -> notes.add(Note.of(
                                    "taken-as-repeats",
                                    "Results that differ in " + key
                                            + " count as repeats; keep them apart with --param by=" + key)
                            .with("key", key)));
            for (Trial trial : alike) {
                Map<String, String> name = trial.settings(differing);
                trial.settings(keys).forEach(name::putIfAbsent);
                named.computeIfAbsent(Objects.toString(Cells.of(name), "default"), key -> new ArrayList<>())
                        .add(trial);
                checkLabels(trial, notes);
            }
        }
        return named;
    }

    /** The labels that vary; a lone configuration goes by all that it has. */
    private static List<String> namingLabels(List<Trial> trials) {
        List<String> varying = varying(trials, Trial::labels);
        return varying.isEmpty() ? List.copyOf(trials.get(0).labels().keySet()) : varying;
    }

    /** The keys in which some settings differ. */
    static <T> List<String> varying(List<T> some, Function<T, Map<String, String>> settings) {
        List<Map<String, String>> all = some.stream().map(settings).toList();
        Set<String> keys = new TreeSet<>();
        all.forEach(one -> keys.addAll(one.keySet()));
        keys.removeIf(key -> all.stream().map(one -> one.get(key)).distinct().count() == 1);
        return List.copyOf(keys);
    }

    /** Outside a capture's own launch of JMH, {@code @Fork} overrides a swept flag in silence. */
    private static void checkLabels(Trial trial, Set<Note> notes) {
        trial.labels().forEach((flag, wanted) -> {
            String actual = trial.forks().get(0).flags().getOrDefault(flag, wanted);
            if (!actual.equals(wanted) && actual.matches(NUMBER_OR_SWITCH) && wanted.matches(NUMBER_OR_SWITCH)) {
                notes.add(Note.of(
                                "label-overridden",
                                "The forks of " + trial.result().key().benchmark() + " that are labelled " + flag + "="
                                        + wanted + " ran with " + flag + "=" + actual + ".")
                        .with("flag", flag)
                        .with("labelled", wanted)
                        .with("actual", actual));
            }
        });
    }
}
