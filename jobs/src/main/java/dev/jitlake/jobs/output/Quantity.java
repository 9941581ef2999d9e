package dev.jitlake.jobs.output;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the numbers of a column are, by its name, and how people read them. The first that fits a name holds. */
public enum Quantity {
    /** No amount at all. {@code modified_ns} is a date. */
    MARK("pid|modified_ns|(.*_)?line|.*_(id|offset)"),
    /** A count of rows, whatever they hold, as in {@code n_code_bytes}. */
    COUNT("n_.*"),
    TIME(".*_ns"),
    SIZE("(.*_)?bytes(_before|_over|_per_op)?"),
    SHARE("(.*_)?(share|rate)"),
    OTHER("(?s).*");

    /** Inlining limits, such as 2,500 and 8,000, lie below this, and there each byte counts. */
    private static final long EXACT_BYTES = 100_000;

    private final Pattern names;

    Quantity(String names) {
        this.names = Pattern.compile(names);
    }

    public static Quantity of(String column) {
        return Stream.of(values())
                .filter(quantity -> quantity.names.matcher(column).matches())
                .findFirst()
                .orElseThrow();
    }

    /** A cell of an aligned table, in which times and sizes have units. */
    String onTerminal(@Nullable Object value) {
        if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
            return Text.cell(value);
        }
        return switch (this) {
            case TIME -> Text.duration(number.doubleValue());
            case SIZE -> size(number.doubleValue());
            case MARK, COUNT, SHARE, OTHER -> Text.cell(number);
        };
    }

    /** A cell of an HTML table, which has room for every digit of a size, and gives shares in percent. */
    public String onPage(Object value) {
        if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
            return Text.cell(value);
        }
        return switch (this) {
            case MARK, TIME -> onTerminal(number);
            case SHARE -> Text.percent(number.doubleValue());
            case COUNT, SIZE, OTHER -> grouped(number);
        };
    }

    private static String size(double bytes) {
        boolean isExact = Math.abs(bytes) < EXACT_BYTES && bytes == Math.rint(bytes);
        return isExact ? Text.count((long) bytes) + " B" : Text.bytes(bytes);
    }

    private static String grouped(Number number) {
        if (number instanceof Double fraction) {
            return fraction != 0 && Math.abs(fraction) < 0.001 ? Text.cell(fraction) : Text.decimals(fraction, 3);
        }
        return number.toString().matches("-?[0-9]{1,18}") ? Text.count(number.longValue()) : Text.cell(number);
    }
}
