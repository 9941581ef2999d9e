package dev.jitlake.ingest.benchmark.bdn;

import dev.jitlake.ingest.benchmark.Statistics;
import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.plan.ResultKey;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A benchmark case as one export has it. Times are in nanoseconds per operation. */
final class Case {
    /** The method's name or description, which every export has. */
    final String method;

    final Map<String, String> params;
    Job job;
    Measurements measurements = new Measurements();

    /** The class, with its namespace if that is known. */
    @Nullable
    String type;

    @Nullable
    String runtime;

    /** Null for a case without a result. */
    @Nullable
    Figure mean;

    @Nullable
    Figure error;

    @Nullable
    Figure stddev;

    @Nullable
    Figure allocatedBytes;

    @Nullable
    Double median;

    @Nullable
    Double mvalue;

    @Nullable
    Integer n;

    @Nullable
    Long methodsJitted;

    @Nullable
    Long methodsTiered;

    @Nullable
    Long jitAllocatedBytes;

    @Nullable
    Long codeBytes;

    String whyNoResult = "the case failed";

    Case(@Nullable String type, String title, Job job, Map<String, String> params) {
        this.type = type;
        this.method = Names.unquoted(title);
        this.job = job;
        this.params = params;
    }

    static List<Case> measured(List<Case> cases) {
        return cases.stream().filter(one -> one.mean != null).toList();
    }

    static List<ResultKey.Result> results(List<Case> measured) {
        return measured.stream()
                .map(one -> new ResultKey.Result(
                        one.method.hashCode(), Objects.requireNonNull(one.mean), one.error, one.stddev, one.allocatedBytes))
                .toList();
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
            mean = Figure.exact(statistics.mean());
            error = Figure.exact(statistics.error());
            stddev = Figure.exact(statistics.stddev());
        }
    }

    /** Drops all that was measured, since a part of the iterations would give other figures than the whole. */
    void abandon(String why) {
        measurements = new Measurements();
        allocatedBytes = null;
        whyNoResult = why;
    }

    /** Takes a name of the class that says more than the one it has. */
    void qualify(@Nullable String fullerType) {
        if (fullerType != null && (type == null || fullerType.endsWith("." + type))) {
            type = fullerType;
        }
    }

    /** Takes what it lacks from a poorer export of the same case. */
    void fillFrom(Case poorer) {
        qualify(poorer.type);
        job = job.id() == null && poorer.job.id() != null ? poorer.job : job;
        runtime = either(runtime, poorer.runtime);
        error = either(error, poorer.error);
        stddev = either(stddev, poorer.stddev);
        allocatedBytes = either(allocatedBytes, poorer.allocatedBytes);
        median = either(median, poorer.median);
        mvalue = either(mvalue, poorer.mvalue);
        n = either(n, poorer.n);
        methodsJitted = either(methodsJitted, poorer.methodsJitted);
        methodsTiered = either(methodsTiered, poorer.methodsTiered);
        jitAllocatedBytes = either(jitAllocatedBytes, poorer.jitAllocatedBytes);
        codeBytes = either(codeBytes, poorer.codeBytes);
    }

    private static <T> @Nullable T either(@Nullable T own, @Nullable T other) {
        return own == null ? other : own;
    }
}
