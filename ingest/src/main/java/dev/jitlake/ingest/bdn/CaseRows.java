package dev.jitlake.ingest.bdn;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.jitlake.ingest.benchmark.BenchmarkCase;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.BenchmarkRow;
import dev.jitlake.schemas.IterationRow;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the cases of a run into rows. */
final class CaseRows {
    private CaseRows() {}

    /** @param dated the export that tells BenchmarkDotNet's version best */
    static void emit(List<Case> cases, Export dated, RowSink sink) {
        Map<String, Set<Job>> jobsById =
                cases.stream().map(one -> one.job).collect(groupingBy(job -> String.valueOf(job.id()), toSet()));
        for (int at = 0; at < cases.size(); at++) {
            Case one = cases.get(at);
            BenchmarkRow row = row(at + 1, one);
            row.harnessVersion = dated.version;
            Set<Job> namesakes = jobsById.getOrDefault(String.valueOf(one.job.id()), Set.of());
            row.job = one.job.label(namesakes.size() > 1);
            BenchmarkCase rows = new BenchmarkCase(row);
            for (Measurements.Result result : one.measurements.results()) {
                IterationRow iteration = rows.add(result.index(), result.value());
                iteration.fork = result.launch();
                iteration.operations = result.operations();
                iteration.elapsedNs = result.totalNs();
            }
            Integer limit = one.job.iterationLimit();
            if (!one.hasResult()) {
                rows.warn("no result: " + one.whyNoResult);
            } else if (limit != null && one.measurements.hasLaunchOf(limit)) {
                rows.warn("iteration limit reached (" + limit + ")");
            }
            rows.write(sink, dated.modality());
        }
    }

    private static BenchmarkRow row(int caseId, Case one) {
        BenchmarkRow row =
                new BenchmarkRow(caseId, one.type == null ? one.method : one.type + "." + one.method, one.params);
        row.harness = "benchmarkdotnet";
        row.methodName = one.method;
        row.runtimeVersion = one.runtime;
        row.mode = "avgt";
        row.unit = "ns/op";
        row.higherIsBetter = false;
        if (one.hasResult()) {
            row.mean = one.value(Metric.MEAN);
            row.error = one.value(Metric.ERROR);
            row.stddev = one.value(Metric.STDDEV);
            row.median = one.value(Metric.MEDIAN);
            Long n = one.count(Metric.ITERATIONS);
            row.n = n == null || n > Integer.MAX_VALUE ? null : n.intValue();
            row.mvalue = one.value(Metric.MVALUE);
            row.allocatedBytesPerOp = one.value(Metric.ALLOCATED);
            row.minIterationNs = one.measurements.shortestNs();
            row.firstCallNs = one.measurements.firstCallNs();
            row.methodsJitted = one.count(Metric.METHODS_JITTED);
            row.methodsTiered = one.count(Metric.METHODS_TIERED);
            row.jitAllocatedBytes = one.count(Metric.JIT_ALLOCATED);
            row.codeBytes = one.count(Metric.CODE_SIZE);
        }
        return row;
    }
}
