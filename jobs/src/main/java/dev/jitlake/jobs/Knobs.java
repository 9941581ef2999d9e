package dev.jitlake.jobs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.Result.Line;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A .NET trace holds no knobs, so they come as labels. A run that lacks one has it at its default. */
final class Knobs {
    /** The families that bear on the JIT. */
    private static final Pattern NAME =
            Pattern.compile("(Jit|AltJit|Tiered|TC_|OSR_|ReadyToRun|Enable|\\w*Vector)\\w*");

    /** What {@code notes/flags.sql} says of flags. The engines share no way to list a map's keys. */
    static final Note DIFFERING =
            new Note(Objects.requireNonNull(SqlText.resource(Knobs.class, "parts/knob-labels.sql")), Knobs::differing);

    private Knobs() {}

    static boolean isKnob(String label) {
        return NAME.matcher(label).matches();
    }

    private static List<String> differing(List<Line> runs) {
        return runs.stream()
                .collect(groupingBy(
                        run -> String.valueOf(run.get(ComparedRun.VERSION)),
                        mapping(run -> ComparedRun.texts(run.get("labels")), toList())))
                .values()
                .stream()
                .flatMap(Knobs::varying)
                .distinct()
                .sorted()
                .map(knob -> "The selected runs differ in " + knob + "; to keep them apart, choose with --where.")
                .toList();
    }

    private static Stream<String> varying(List<Map<String, String>> runs) {
        return runs.stream()
                .flatMap(labels -> labels.keySet().stream())
                .distinct()
                .filter(Knobs::isKnob)
                .filter(knob ->
                        runs.stream().map(labels -> labels.get(knob)).distinct().count() > 1);
    }
}
