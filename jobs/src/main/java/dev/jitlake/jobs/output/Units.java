package dev.jitlake.jobs.output;

import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a table for reading shows times and sizes. A column's name says which it holds. */
public enum Units {
    /** 1.23 ms and 456 kB. */
    HUMAN,
    /** Nanoseconds and bytes, with all their digits. */
    RAW;

    /** A count of rows, as in {@code n_code_bytes}, has no unit, and {@code modified_ns} is a date. */
    private static final Pattern TIME = Pattern.compile("(?!n_|modified_ns)\\w+_ns");

    private static final Pattern SIZE = Pattern.compile("(?!n_)(\\w+_)?bytes(_before|_over|_per_op)?");

    /** Inlining limits, such as 2,500 and 8,000, lie below this, and there each byte counts. */
    private static final long EXACT_BYTES = 100_000;

    /** What turns the values of a column into cells. */
    Function<@Nullable Object, String> cellsOf(String column) {
        boolean isTime = TIME.matcher(column).matches();
        if (this == RAW || !(isTime || SIZE.matcher(column).matches())) {
            return Text::cell;
        }
        return value -> {
            if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
                return Text.cell(value);
            }
            return isTime ? Text.duration(number.doubleValue()) : size(number.doubleValue());
        };
    }

    private static String size(double bytes) {
        boolean isExact = Math.abs(bytes) < EXACT_BYTES && bytes == Math.rint(bytes);
        return isExact ? Text.count((long) bytes) + " B" : Text.bytes(bytes);
    }
}
