package dev.jitlake.ingest.benchmark;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.BenchmarkRow;
import dev.jitlake.schemas.IterationRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * One case on its way into the lake. A reader fills the row with what the harness reports and adds the iterations; where
 * there are any, their statistics replace the reported ones.
 */
public final class BenchmarkCase {
    /** BenchmarkDotNet's thresholds. */
    private static final int MIN_VALUES_FOR_MODES = 15;

    private static final double MAX_MVALUE_OF_ONE_MODE = 2.8;
    private static final double MIN_ITERATION_NS = 100e6;

    private final BenchmarkRow row;
    private final List<IterationRow> iterations = new ArrayList<>();
    private final List<String> readersWarnings = new ArrayList<>();
    private boolean hasRoundedIterations;

    public BenchmarkCase(BenchmarkRow row) {
        this.row = row;
    }

    /**
     * Adds a measurement, and returns its row for the other columns.
     *
     * @param value finite, and in the case's unit
     */
    public IterationRow add(int iteration, double value) {
        IterationRow added = new IterationRow(row.caseId, iteration, value);
        iterations.add(added);
        return added;
    }

    /** Adds a warning that only the reader can know of, such as why the case has no result. */
    public void warn(String warning) {
        readersWarnings.add(warning);
    }

    /** Keeps the reported mean and error, which the harness took from more digits than the iterations have. */
    public void markIterationsRounded() {
        hasRoundedIterations = true;
    }

    /** Emits the case's row and its iterations. */
    public void write(RowSink sink, Modality modality) {
        if (!iterations.isEmpty()) {
            recompute(modality);
        }
        row.isRecomputed = row.mean == null ? null : !iterations.isEmpty() && !hasRoundedIterations;
        List<String> warnings = warnings();
        row.warnings = warnings.isEmpty() ? null : String.join("; ", warnings);
        sink.add(row);
        iterations.forEach(sink::add);
    }

    private void recompute(Modality modality) {
        double[] values = iterations.stream().mapToDouble(one -> one.value).toArray();
        double[] counts = iterations.stream()
                .mapToDouble(one -> (double) Objects.requireNonNullElse(one.weight, 1L))
                .toArray();
        Statistics statistics = Statistics.of(values, counts);
        row.n = statistics.n() <= Integer.MAX_VALUE ? (int) statistics.n() : null;
        row.median = statistics.median();
        row.stddev = statistics.stddev();
        if (!hasRoundedIterations) {
            row.mean = statistics.mean();
            row.error = statistics.error();
        }
        // The times of single calls have several modes by nature, which says nothing against their mean.
        boolean isSampled = iterations.stream().anyMatch(one -> one.weight != null);
        row.mvalue = isSampled || values.length < 2 ? null : modality.of(values);
        if (row.minIterationNs == null) {
            row.minIterationNs = iterations.stream()
                    .map(one -> one.elapsedNs)
                    .filter(Objects::nonNull)
                    .min(Double::compare)
                    .orElse(null);
        }
    }

    private List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (row.mvalue != null
                && row.mvalue > MAX_MVALUE_OF_ONE_MODE
                && row.n != null
                && row.n >= MIN_VALUES_FOR_MODES) {
            warnings.add(String.format(Locale.ROOT, "several modes (MValue %.2f)", row.mvalue));
        }
        if (row.minIterationNs != null && row.minIterationNs < MIN_ITERATION_NS && hasOneOperationPerIteration()) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "one operation per iteration, and iterations too short (%.4f ms)",
                    row.minIterationNs / 1e6));
        }
        warnings.addAll(readersWarnings);
        return warnings;
    }

    private boolean hasOneOperationPerIteration() {
        return !iterations.isEmpty() && iterations.stream().allMatch(one -> Objects.equals(one.operations, 1L));
    }
}
