package dev.jitlake.notebooks;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.report.html.Html;
import dev.jitlake.report.html.Plot.Axis;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleFunction;

/** One axis of a chart: where the values of some columns lie on it, and how its ticks read. */
record Scale(List<String> columns, boolean isLog) {
    private static final double MARGIN = 0.04;
    private static final int MOST_LOG_TICKS = 7;

    /** Human units have three digits, which tell ticks apart only on an axis that spans this share of its values. */
    private static final double WIDE = 0.1;

    boolean holds(double value) {
        return !isLog || value > 0;
    }

    double place(double value) {
        return isLog ? Math.log10(value) : value;
    }

    String title() {
        return Html.label(String.join(", ", columns)) + (isLog ? " (log scale)" : "");
    }

    /** @param showsZero whether a linear axis reaches 0, so that heights compare */
    Axis axis(DoubleSummaryStatistics places, boolean showsZero) {
        return isLog ? decades(places.getMin(), places.getMax()) : linear(places.getMin(), places.getMax(), showsZero);
    }

    private Axis decades(double least, double most) {
        // Less than two decades might hold no two ticks.
        boolean isShort = most - least < 2;
        double low = isShort ? Math.floor(least) : least - MARGIN * (most - least);
        double high = isShort ? Math.max(Math.ceil(most), low + 1) : most + MARGIN * (most - least);
        return new Axis(
                low,
                high,
                Math.ceil((high - low) / MOST_LOG_TICKS),
                log -> inUnits().apply(Math.pow(10, log)));
    }

    private Axis linear(double least, double most, boolean showsZero) {
        double low = showsZero ? Math.min(least, 0) : least;
        double high = showsZero ? Math.max(most, 0) : most;
        double size = Math.max(Math.abs(low), Math.abs(high));
        double margin = high - low > size * 1e-9 ? MARGIN * (high - low) : size == 0 ? 1 : size / 2;
        low = low >= 0 ? Math.max(0, low - margin) : low - margin;
        high += margin;
        return Axis.round(low, high, high - low >= WIDE * size ? inUnits() : Scale::plain);
    }

    private DoubleFunction<String> inUnits() {
        if (areAll("(?!n_).*_ns")) {
            return signed(Text::duration);
        } else if (areAll("(?!n_).*bytes")) {
            return signed(Text::bytes);
        } else if (areAll(".*(share|rate)")) {
            return share -> plain(100 * share) + "%";
        }
        return Scale::compact;
    }

    private boolean areAll(String pattern) {
        return columns.stream().allMatch(column -> column.matches(pattern));
    }

    private static DoubleFunction<String> signed(DoubleFunction<String> unit) {
        return value -> (value < 0 ? "-" : "") + unit.apply(Math.abs(value));
    }

    /** The margin of a chart has room for seven characters. */
    private static String compact(double value) {
        double size = Math.abs(value);
        if (size >= 1e6 || (size > 0 && size < 1e-4)) {
            int exponent = (int) Math.floor(Math.log10(size) + 1e-9);
            return plain(value / Math.pow(10, exponent)) + "e" + exponent;
        }
        return size >= 1000 && value == Math.rint(value) ? Text.count((long) value) : plain(value);
    }

    /** Without the noise that a multiple of a step has in its last digits. */
    private static String plain(double value) {
        return new BigDecimal(value, new MathContext(12)).stripTrailingZeros().toPlainString();
    }
}
