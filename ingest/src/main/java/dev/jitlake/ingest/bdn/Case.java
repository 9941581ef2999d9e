package dev.jitlake.ingest.bdn;

import static java.util.Objects.requireNonNull;

import dev.jitlake.ingest.benchmark.Statistics;
import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.plan.ResultKey;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A benchmark case as one export has it. */
final class Case {
    /** The method's name or description, which every export has. */
    final String method;

    final Map<String, String> params;
    Job job;
    Measurements measurements = new Measurements();
    String whyNoResult = "the case failed";

    /** Of the export that it is in. */
    Format format = Format.REPORT_CSV;

    /** The class, with its namespace if that is known. */
    @Nullable
    String type;

    @Nullable
    String runtime;

    private final Map<Metric, Figure> figures = new EnumMap<>(Metric.class);

    Case(@Nullable String type, String title, Job job, Map<String, String> params) {
        this.type = type;
        this.method = Names.unquoted(title);
        this.job = job;
        this.params = params;
    }

    void set(Metric metric, @Nullable Figure figure) {
        figures.compute(metric, (unused, earlier) -> figure);
    }

    @Nullable
    Double value(Metric metric) {
        return Figure.valueOf(figures.get(metric));
    }

    @Nullable
    Long count(Metric metric) {
        Double value = value(metric);
        return value == null ? null : Math.round(value);
    }

    boolean hasResult() {
        return figures.containsKey(Metric.MEAN);
    }

    /** What exports are matched by. It must have a result. */
    ResultKey.Result result() {
        return new ResultKey.Result(
                method.hashCode(),
                requireNonNull(figures.get(Metric.MEAN)),
                figures.get(Metric.ERROR),
                figures.get(Metric.STDDEV),
                figures.get(Metric.ALLOCATED));
    }

    static List<Case> measured(List<Case> cases) {
        return cases.stream().filter(Case::hasResult).toList();
    }

    /** For those of some measured cases that are among others too, the other. */
    static Map<Case, Case> counterparts(List<Case> some, List<Case> others) {
        int[] positions = ResultKey.counterparts(
                some.stream().map(Case::result).toList(),
                others.stream().map(Case::result).toList());
        return IntStream.range(0, positions.length)
                .filter(at -> positions[at] != ResultKey.NO_MATCH)
                .boxed()
                .collect(Collectors.toMap(some::get, at -> others.get(positions[at])));
    }

    /** A log gives the namespace only once a case is launched. */
    boolean isOfSameClass(Case other) {
        String own = "." + type;
        String others = "." + other.type;
        return own.endsWith(others) || others.endsWith(own);
    }

    /** Takes the figures by which exports are matched from the measurements, which must be complete. */
    void summarise() {
        if (!measurements.results().isEmpty()) {
            Statistics statistics = Statistics.of(measurements.values());
            set(Metric.MEAN, Figure.exact(statistics.mean()));
            set(Metric.ERROR, Figure.exact(statistics.error()));
            set(Metric.STDDEV, Figure.exact(statistics.stddev()));
        }
    }

    /** Drops all that was measured, since a part of the iterations would give other figures than the whole. */
    void abandon(String why) {
        measurements = new Measurements();
        figures.clear();
        whyNoResult = why;
    }

    /** Takes a name of the class that says more than the one it has. */
    void qualify(@Nullable String fullerType) {
        if (fullerType != null && (type == null || fullerType.endsWith("." + type))) {
            type = fullerType;
        }
    }

    /** Returns the one from the richer export, which takes what it lacks from the other. */
    Case mergeWith(Case same) {
        if (same.format.compareTo(format) < 0) {
            return same.mergeWith(this);
        }
        qualify(same.type);
        job = job.id() == null && same.job.id() != null ? same.job : job;
        runtime = runtime == null ? same.runtime : runtime;
        same.figures.forEach(figures::putIfAbsent);
        return this;
    }
}
