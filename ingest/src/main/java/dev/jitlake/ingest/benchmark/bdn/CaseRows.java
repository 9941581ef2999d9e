package dev.jitlake.ingest.benchmark.bdn;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.jitlake.ingest.benchmark.BenchmarkCase;
import dev.jitlake.ingest.benchmark.Modality;
import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.BenchmarkRow;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.IterationRow;
import dev.jitlake.schemas.RunRow;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the cases of a run into rows. */
final class CaseRows {
    private final List<Case> cases;
    private final @Nullable String version;
    private final Modality modality;
    private final Map<String, Set<Job>> jobsById;

    CaseRows(List<Case> cases, @Nullable String version, Modality modality) {
        this.cases = cases;
        this.version = version;
        this.modality = modality;
        this.jobsById =
                cases.stream().map(one -> one.job).collect(groupingBy(job -> String.valueOf(job.id()), toSet()));
    }

    /** Gives a run the knobs and the configuration of its cases. */
    static void configure(RunRow run, List<Case> cases) {
        run.flags.putAll(Configuration.ofCases(
                cases.stream().map(one -> one.job.knobs()).collect(toSet())));
        run.jitSettings = Configuration.ofCases(cases.stream()
                .map(one -> Configuration.ofSettings(
                        "coreclr",
                        one.runtime != null ? one.runtime : one.job.settings().get("Runtime"),
                        one.job.knobs()))
                .collect(toSet()));
    }

    void emit(RowSink sink) {
        for (int at = 0; at < cases.size(); at++) {
            Case one = cases.get(at);
            BenchmarkCase rows = new BenchmarkCase(row(at + 1, one));
            for (Measurements.Result result : one.measurements.results()) {
                IterationRow iteration = rows.add(result.index(), result.value());
                iteration.fork = result.launch();
                iteration.operations = result.operations();
                iteration.elapsedNs = result.totalNs();
            }
            Integer limit = one.job.iterationLimit();
            if (one.mean == null) {
                rows.warn("no result: " + one.whyNoResult);
            } else if (limit != null && one.measurements.hasLaunchOf(limit)) {
                rows.reachedLimit(limit);
            }
            rows.write(sink, modality);
        }
    }

    private BenchmarkRow row(int caseId, Case one) {
        BenchmarkRow row =
                new BenchmarkRow(caseId, one.type == null ? one.method : one.type + "." + one.method, one.params);
        row.harness = "benchmarkdotnet";
        row.harnessVersion = version;
        row.methodName = one.method;
        row.job = one.job.label(
                jobsById.getOrDefault(String.valueOf(one.job.id()), Set.of()).size() > 1);
        row.runtimeVersion = one.runtime;
        row.mode = "avgt";
        row.unit = "ns/op";
        row.higherIsBetter = false;
        if (one.mean != null) {
            row.mean = one.mean.value();
            row.error = Figure.valueOf(one.error);
            row.stddev = Figure.valueOf(one.stddev);
            row.median = one.median;
            row.n = one.n;
            row.mvalue = one.mvalue;
            row.allocatedBytesPerOp = Figure.valueOf(one.allocatedBytes);
            row.minIterationNs = one.measurements.shortestNs();
            row.firstCallNs = one.measurements.firstCallNs();
            row.methodsJitted = one.methodsJitted;
            row.methodsTiered = one.methodsTiered;
            row.jitAllocatedBytes = one.jitAllocatedBytes;
            row.codeBytes = one.codeBytes;
        }
        return row;
    }
}
