package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.plan.Figure;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A score as JMH prints it: rounded, with the decimal mark of the locale, and never with grouped digits. */
record Score(@Nullable Figure value, @Nullable Figure error, String unit) {
    static final String NUMBER = "-?[0-9]{1,30}+(?:[.,][0-9]{1,30}+)?+(?:E[-+]?[0-9]{1,2})?+";

    /** A sign beyond ASCII, or what a console with another code page has made of it. */
    static final String SIGN = "[^\\s0-9a-zA-Z]{1,3}+";

    /** Under half of its last digit, JMH prints only a magnitude, as in {@code ≈ 10⁻⁴}. */
    static final String VALUE = NUMBER + "|NaN|" + SIGN + " (?:0|10\\S*+)";

    private static final Pattern IS_NUMBER = Pattern.compile(NUMBER);
    private static final Figure TOO_SMALL = new Figure(0, 0.0005);

    static Score of(String value, @Nullable String error, String unit) {
        Figure margin = error == null ? null : figureOf(error);
        // The table shows a smaller error as one in its last digit.
        boolean mayBeLess = margin != null && margin.value() < 3 * margin.slack();
        return new Score(
                figureOf(value),
                margin != null && mayBeLess ? new Figure(margin.value(), 2 * margin.slack()) : margin,
                unit);
    }

    static @Nullable Figure figureOf(String text) {
        if (IS_NUMBER.matcher(text).matches()) {
            BigDecimal number = new BigDecimal(text.replace(',', '.'));
            return new Figure(number.doubleValue(), number.ulp().doubleValue() / 2);
        }
        return text.endsWith(" 0") ? new Figure(0, 0) : text.contains(" 10") ? TOO_SMALL : null;
    }

    /** NaN if only a magnitude was printed. */
    static double valueOf(@Nullable Figure figure) {
        return figure == null || figure.equals(TOO_SMALL) ? Double.NaN : figure.value();
    }

    /** Whether rounding may have moved the value by over 1%. */
    boolean isCoarse() {
        return value != null && 100 * value.slack() > Math.abs(value.value());
    }

    Entry.Metric metric(double @Nullable [][] iterations) {
        return new Entry.Metric(valueOf(value), valueOf(error), unit, null, iterations, null);
    }
}
