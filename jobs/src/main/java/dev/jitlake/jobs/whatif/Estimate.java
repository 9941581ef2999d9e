package dev.jitlake.jobs.whatif;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** A predicted figure and its range. What is not to be shown is NaN. */
record Estimate(double value, double low, double high) {
    static final Estimate NONE = new Estimate(Double.NaN, Double.NaN, Double.NaN);

    /** @param margin the logarithm of high over value, and of value over low */
    static Estimate of(double value, double margin) {
        return new Estimate(value, value * Math.exp(-margin), value * Math.exp(margin));
    }

    static List<String> columns(String name) {
        return List.of(name, name + "_low", name + "_high");
    }

    boolean hasRange() {
        return Double.isFinite(high);
    }

    /** For {@link #columns}. */
    void addTo(List<@Nullable Object> cells, DoubleFunction<@Nullable Object> cell) {
        DoubleStream.of(value, low, high).forEach(number -> cells.add(cell.apply(number)));
    }
}
