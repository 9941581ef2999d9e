package dev.jitlake.ingest.bdn;

import static java.util.stream.Collectors.groupingBy;

import dev.jitlake.ingest.benchmark.Modality;
import dev.jitlake.ingest.benchmark.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The iterations of a case that bear on its figures and warnings. */
final class Measurements {
    /**
     * An iteration after BenchmarkDotNet has removed the outliers and subtracted its own overhead.
     *
     * @param value nanoseconds per operation
     */
    record Result(
            @Nullable Integer launch,
            int index,
            @Nullable Long operations,
            @Nullable Double totalNs,
            double value) {}

    private final List<Result> results = new ArrayList<>();
    private final List<Double> firstCalls = new ArrayList<>();

    /** By launch, the totals of the measured iterations as they were clocked. */
    private final NavigableMap<Integer, List<Double>> actuals = new TreeMap<>();

    /**
     * Adds an iteration of any stage.
     *
     * @param stage mode and stage in one word, as the log has them
     */
    void add(String stage, int launch, int index, long operations, double totalNs) {
        switch (stage) {
            case "WorkloadResult", "Result" ->
                results.add(new Result(launch, index, operations, totalNs, totalNs / operations));
            case "WorkloadActual", "MainTarget" ->
                actuals.computeIfAbsent(launch, unused -> new ArrayList<>()).add(totalNs);
            case "WorkloadJitting" -> {
                if (index == 1) {
                    firstCalls.add(totalNs);
                }
            }
            default -> {
                // Pilot, warm-up and overhead iterations are already accounted for in the results.
            }
        }
    }

    /** Adds a result of which only the value is known. */
    void addValue(@Nullable Integer launch, double value) {
        results.add(new Result(launch, results.size() + 1, null, null, value));
    }

    List<Result> results() {
        return results;
    }

    double[] values() {
        return results.stream().mapToDouble(Result::value).toArray();
    }

    @Nullable
    Double shortestNs() {
        return actuals.values().stream()
                .flatMap(List::stream)
                .min(Double::compare)
                .orElse(null);
    }

    @Nullable
    Double firstCallNs() {
        return firstCalls.isEmpty() ? null : Statistics.of(unboxed(firstCalls)).median();
    }

    /** Whether a launch ran just this many iterations. Without the clocked ones, that shows only if none was an outlier. */
    boolean hasLaunchOf(int iterations) {
        return actuals.isEmpty()
                ? results.size() == iterations && results.get(0).launch != null
                : actuals.values().stream().anyMatch(launch -> launch.size() == iterations);
    }

    /** Whether the results of each launch are numbered from 1, with none lost or doubled. */
    boolean isNumberedThrough() {
        return results.stream().collect(groupingBy(result -> String.valueOf(result.launch))).values().stream()
                .allMatch(launch -> Arrays.equals(
                        launch.stream().mapToInt(Result::index).sorted().toArray(),
                        IntStream.rangeClosed(1, launch.size()).toArray()));
    }

    /** Whether the last launch is missing, or has lost more results than any rule for outliers removes. */
    boolean endsEarly(int launches) {
        if (actuals.isEmpty() || actuals.lastKey() < launches) {
            return !actuals.isEmpty();
        }
        double[] totals = unboxed(actuals.lastEntry().getValue());
        long kept = results.stream()
                .filter(result -> actuals.lastKey().equals(result.launch))
                .count();
        return Stream.of(Modality.values()).allMatch(edition -> kept < edition.withinFences(totals).length);
    }

    private static double[] unboxed(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).toArray();
    }
}
