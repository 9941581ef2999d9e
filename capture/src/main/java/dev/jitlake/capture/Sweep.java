package dev.jitlake.capture;

import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The runtime flags of a capture: some fixed, and some that take several values in every combination. */
public final class Sweep {
    private static final int MAX_POINTS = 10_000;

    private final List<Flag> fixed;
    private final Map<String, List<String>> axes;

    /** A runtime flag, as the user wrote it. */
    public record Flag(String name, String value) {
        private static Flag parse(String option, String text) {
            int equals = text.indexOf('=');
            if (equals < 0 || !text.substring(0, equals).matches("(graal\\.)?[A-Za-z]\\w*")) {
                throw new UsageException(option + " " + text + ": write Name=value, such as MaxInlineSize=70");
            }
            return new Flag(text.substring(0, equals), text.substring(equals + 1));
        }

        @Override
        public String toString() {
            return name + "=" + value;
        }
    }

    private Sweep(List<Flag> fixed, Map<String, List<String>> axes) {
        this.fixed = fixed;
        this.axes = axes;
    }

    /** From the texts {@code Name=V} and {@code Name=V1,V2}. A fixed flag may recur, as CompileCommand does. */
    public static Sweep parse(List<String> flags, List<String> sweeps) {
        List<Flag> fixed =
                flags.stream().map(text -> Flag.parse("--flag", text)).toList();
        Map<String, List<String>> axes = new LinkedHashMap<>();
        long points = 1;
        for (String text : sweeps) {
            Flag axis = Flag.parse("--sweep", text);
            List<String> values =
                    Stream.of(axis.value().split(",", -1)).map(String::strip).toList();
            if (values.contains("") || values.stream().distinct().count() < values.size()) {
                throw new UsageException("--sweep " + text + ": a value is empty or repeated");
            }
            if (axes.put(axis.name(), values) != null
                    || fixed.stream().anyMatch(flag -> flag.name().equals(axis.name()))) {
                throw new UsageException("--sweep " + text + ": " + axis.name() + " is given twice");
            }
            points *= values.size();
            if (points > MAX_POINTS) {
                throw new UsageException("--sweep: more than " + MAX_POINTS + " combinations");
            }
        }
        return new Sweep(fixed, axes);
    }

    public List<Flag> fixed() {
        return fixed;
    }

    List<String> sweptNames() {
        return List.copyOf(axes.keySet());
    }

    /** Of the fixed flags, as often as they are given, and then of the swept ones. */
    public List<String> names() {
        return Stream.concat(fixed.stream().map(Flag::name), axes.keySet().stream())
                .toList();
    }

    /** Each value of each swept flag, once. */
    public List<Flag> sweptValues() {
        List<Flag> flags = new ArrayList<>();
        axes.forEach((name, values) -> values.forEach(value -> flags.add(new Flag(name, value))));
        return flags;
    }

    /** Every combination of the swept values; one empty combination if nothing is swept. */
    public List<List<Flag>> points() {
        List<List<Flag>> points = List.of(List.of());
        for (Map.Entry<String, List<String>> axis : axes.entrySet()) {
            List<List<Flag>> longer = new ArrayList<>();
            for (List<Flag> point : points) {
                for (String value : axis.getValue()) {
                    longer.add(Stream.concat(point.stream(), Stream.of(new Flag(axis.getKey(), value)))
                            .toList());
                }
            }
            points = longer;
        }
        return points;
    }
}
