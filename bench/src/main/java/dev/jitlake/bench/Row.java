package dev.jitlake.bench;

import static dev.jitlake.bench.Row.text;

import java.util.Locale;

/**
 * A line of the performance table.
 *
 * @param target what it must reach, and the goal; empty if it has none
 */
record Row(String measure, String measured, String target, String detail) {
    Row(String measure, String measured, String detail) {
        this(measure, measured, "", detail);
    }

    static Row ratio(String measure, double ratio, double limit, double goal, String detail) {
        return judged(
                measure,
                ratio <= limit,
                text(limit < 10 ? "%.2fx" : "%.1fx", ratio),
                limit + "x (" + goal + "x)",
                detail);
    }

    static Row memory(String measure, long megabytes, int limit, int goal, String detail) {
        return judged(measure, megabytes <= limit, megabytes + " MB", text("%d (%d) MB", limit, goal), detail);
    }

    static Row fraction(String measure, double parts, int limit, int goal, String detail) {
        return judged(measure, parts >= limit, text("1/%.1f", parts), text("1/%d (1/%d)", limit, goal), detail);
    }

    private static Row judged(String measure, boolean isMet, String measured, String target, String detail) {
        return new Row(measure, isMet ? measured : measured + ", **missed**", target, detail);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
