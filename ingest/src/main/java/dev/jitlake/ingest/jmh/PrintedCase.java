package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.plan.ResultKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the rows of a table, and the lines of a console, say about one case. */
final class PrintedCase {
    /** A measured iteration. */
    static final class Iteration {
        final double value;
        double allocated = Double.NaN;

        Iteration(double value) {
            this.value = value;
        }
    }

    String benchmark = "";
    String mode = "";
    final Map<String, String> params = new LinkedHashMap<>();
    final Map<String, Score> secondary = new LinkedHashMap<>();
    final List<List<Iteration>> forks = new ArrayList<>();
    List<@Nullable String> jvmArgs = List.of();

    @Nullable
    Score score;

    @Nullable
    Long samples;

    @Nullable
    Integer threads;

    @Nullable
    Integer batchSize;

    @Nullable
    String jmhVersion;

    @Nullable
    String vmName;

    @Nullable
    String vmVersion;

    /** Equal in a console's heading and in the table, which shortens packages and shows no empty value. */
    List<Object> name() {
        Map<String, String> shown = new TreeMap<>();
        params.forEach((key, value) -> shown.put(key, value.strip()));
        shown.values().removeIf(value -> value.isEmpty() || value.equals(TableRows.ABSENT));
        return List.of(
                benchmark.substring(benchmark.lastIndexOf('.', benchmark.lastIndexOf('.') - 1) + 1), mode, shown);
    }

    long iterations() {
        return forks.stream().mapToLong(List::size).sum();
    }

    @Nullable
    Long count() {
        return samples != null ? samples : mode.equals("sample") || iterations() == 0 ? null : (Long) iterations();
    }

    ResultKey.Result result() {
        Score own = Objects.requireNonNull(score);
        return Jmh.resultOf(benchmark, mode, own.value(), own.error(), count(), null);
    }

    /** As the JSON would have it. An iteration of {@code sample} mode prints the mean of its samples, and not those. */
    Entry entry() {
        Score own = Objects.requireNonNull(score);
        boolean hasAll = !mode.equals("sample")
                && Objects.equals(count(), iterations())
                && forks.stream().flatMap(List::stream).noneMatch(one -> Double.isNaN(one.value));
        Map<String, Entry.@Nullable Metric> metrics = new LinkedHashMap<>();
        secondary.forEach((name, metric) ->
                metrics.put(name, metric.metric(name.endsWith(CaseRows.ALLOCATION) ? values(true) : null)));
        boolean isRoundedAway = own.value() != null && own.value().value() == 0 && own.isCoarse();
        Entry.Metric primary = new Entry.Metric(
                isRoundedAway ? null : Figure.valueOf(own.value()),
                isRoundedAway ? null : Figure.valueOf(own.error()),
                own.unit(),
                null,
                hasAll ? values(false) : null,
                null);
        return new Entry(
                jmhVersion,
                benchmark,
                mode,
                threads,
                vmName,
                vmVersion,
                jvmArgs,
                batchSize,
                new LinkedHashMap<>(params),
                primary,
                metrics);
    }

    private double[][] values(boolean ofAllocation) {
        return forks.stream()
                .map(fork -> fork.stream()
                        .mapToDouble(one -> ofAllocation ? one.allocated : one.value)
                        .toArray())
                .toArray(double[][]::new);
    }
}
