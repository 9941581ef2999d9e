package dev.jitlake.jobs.learn;

import dev.jitlake.jobs.learn.Trials.Measurement;
import dev.jitlake.jobs.result.Result.Line;
import java.util.List;
import java.util.regex.Pattern;

/** The trials of one group of {@code capture --marginal}, all of whose features are known before the decision. */
final class CapturedTrials {
    private static final Pattern BEYOND_OUTER_CLASS = Pattern.compile("(::|[$+`\\[]).*");

    /** A generic callee was seen if any of its instantiations was. */
    private static final Pattern TYPE_ARGUMENTS = Pattern.compile("\\[.*\\](?=::)|\\[.*\\]$");

    private CapturedTrials() {}

    static Trials of(List<Line> lines) {
        boolean hasTargets =
                lines.stream().map(line -> line.get("target")).distinct().count() > 1;
        List<Measurement> measurements = lines.stream()
                .map(line -> new Measurement(
                        Trials.featuresOf(line),
                        hasTargets ? String.valueOf(line.get("target")) : without(BEYOND_OUTER_CLASS, line, "root"),
                        without(TYPE_ARGUMENTS, line, "callee"),
                        line.number("size_delta_bytes"),
                        Double.NaN))
                .toList();
        List<String> inputs = measurements.stream()
                .flatMap(one -> one.values().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        return new Trials(
                inputs,
                "callee_bytes",
                measurements,
                hasTargets ? "target" : "root_class",
                hasTargets ? null : "With one target, classes of roots are held out, not libraries.");
    }

    private static String without(Pattern part, Line line, String column) {
        return part.matcher(String.valueOf(line.get(column))).replaceAll("");
    }
}
