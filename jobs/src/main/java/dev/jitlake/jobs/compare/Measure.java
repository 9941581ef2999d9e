package dev.jitlake.jobs.compare;

import dev.jitlake.jobs.output.Text;
import java.util.function.DoubleFunction;

/** A total that sweeps and comparisons follow: its column, the column that counts its methods, and its unit. */
public enum Measure {
    INLINES("Inlines", "inlines", "n_inlines"),
    CODE("Code size", "code_bytes", "n_code"),
    JFR_CODE("JFR code size", "jfr_code_bytes", "n_jfr_code"),
    TIME("JIT time", "jit_time_ns", "n_timed");

    public final String title;
    public final String column;
    public final String allColumn;
    public final String countColumn;

    Measure(String title, String column, String countColumn) {
        this.title = title;
        this.column = column;
        this.allColumn = "all_" + column;
        this.countColumn = countColumn;
    }

    public DoubleFunction<String> unit() {
        return switch (this) {
            case INLINES -> count -> Text.count(Math.round(count));
            case CODE, JFR_CODE -> Text::bytes;
            case TIME -> Text::duration;
        };
    }

    /** As in "9.83 MB to 18.2 MB (+85.6%)". */
    public String change(double from, double to) {
        return from == to
                ? unit().apply(from) + " on both sides"
                : unit().apply(from) + " to " + unit().apply(to) + (from > 0 ? " (" + percent(to / from) + ")" : "");
    }

    /** A sentence, with a space before it, on the totals of a program. */
    public String overAll(double from, double to) {
        return " Over all methods: " + change(from, to) + ".";
    }

    /** A ratio as a signed change. */
    public static String percent(double ratio) {
        return (ratio >= 1 ? "+" : "") + Text.decimals(100 * (ratio - 1), Math.abs(ratio - 1) < 0.001 ? 3 : 1) + "%";
    }
}
