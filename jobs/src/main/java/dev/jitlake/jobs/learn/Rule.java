package dev.jitlake.jobs.learn;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A leaf of a policy tree: a range for each input, and the decision that is commonest there. */
final class Rule {
    /** What stands for an unknown value. It lies below all others, so a split can set it apart. */
    static final long UNKNOWN = -1;

    /** Both ends belong to the range. */
    private record Range(long from, long to) {}

    private static final Range ANY = new Range(UNKNOWN, Long.MAX_VALUE);

    final boolean inlines;

    /** By input, in the order of the splits. */
    private final Map<Integer, Range> ranges;

    Rule(boolean inlines) {
        this(inlines, Map.of());
    }

    private Rule(boolean inlines, Map<Integer, Range> ranges) {
        this.inlines = inlines;
        this.ranges = ranges;
    }

    /** This rule below a further split, on the side up to a limit or on the side above it. */
    Rule below(int input, long limit, boolean isAbove) {
        Range own = ranges.getOrDefault(input, ANY);
        Map<Integer, Range> narrowed = new LinkedHashMap<>();
        narrowed.put(
                input,
                isAbove
                        ? new Range(Math.max(own.from, limit + 1), own.to)
                        : new Range(own.from, Math.min(own.to, limit)));
        ranges.forEach(narrowed::putIfAbsent);
        return new Rule(inlines, narrowed);
    }

    boolean holdsFor(double[] inputs) {
        for (Map.Entry<Integer, Range> range : ranges.entrySet()) {
            double value = inputs[range.getKey()];
            if (value < range.getValue().from || value > range.getValue().to) {
                return false;
            }
        }
        return true;
    }

    /** The conditions in words, given the sites for which they hold. */
    String describe(List<String> names, List<double[]> sites) {
        List<String> conditions = new ArrayList<>();
        ranges.forEach((input, range) -> conditions.add(
                condition(names.get(input), range, sites.stream().anyMatch(site -> site[input] == UNKNOWN))));
        return conditions.isEmpty() ? "always" : String.join(" and ", conditions);
    }

    private static String condition(String name, Range range, boolean hasUnknown) {
        if (range.to == UNKNOWN) {
            return name + " is unknown";
        } else if (range.to == ANY.to && range.from <= 0) {
            return name + " is known";
        }
        String known;
        if (name.startsWith("is_")) {
            known = range.from == 1 ? name : "not " + name;
        } else if (range.from == range.to) {
            known = name + " = " + range.to;
        } else if (range.from <= 0) {
            known = name + " <= " + range.to;
        } else {
            known = range.to == ANY.to
                    ? name + " > " + (range.from - 1)
                    : (range.from - 1) + " < " + name + " <= " + range.to;
        }
        return hasUnknown ? "(" + known + " or unknown)" : known;
    }
}
