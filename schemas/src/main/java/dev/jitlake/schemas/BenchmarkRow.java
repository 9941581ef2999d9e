package dev.jitlake.schemas;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A benchmark case. */
public final class BenchmarkRow implements Row {
    @Meaning("Unique within the run.")
    public final int caseId;

    @Meaning("The benchmark's full name.")
    public final String benchmark;

    @Meaning("The job or configuration that the harness names.")
    public @Nullable String job;

    @Meaning(
            "What was measured: `avgt` (average time, as in all of BenchmarkDotNet), `thrpt`, `sample` or `ss` (single shot).")
    public @Nullable String mode;

    @Meaning("The case's parameters.")
    public final Map<String, String> params;

    @Meaning("Unit of the figures: `ns/op` for times, else the harness's own.")
    public @Nullable String unit;

    @Meaning("True for a throughput.")
    public @Nullable Boolean higherIsBetter;

    @Meaning("Mean over the measured iterations.")
    public @Nullable Double mean;

    @Meaning("Half the width of the mean's 99.9% confidence interval.")
    public @Nullable Double error;

    @Meaning("Sample standard deviation.")
    public @Nullable Double stddev;

    @Meaning("Median.")
    public @Nullable Double median;

    @Meaning("Number of measured iterations, or of sampled calls.")
    public @Nullable Integer n;

    @Meaning("Measure of multimodality; 2 for one mode.")
    public @Nullable Double mvalue;

    @Meaning("Allocation per operation.")
    public @Nullable Double allocatedBytesPerOp;

    @Meaning("Why the result should not be trusted. NULL if nothing speaks against it.")
    public @Nullable String warnings;

    @Meaning("`benchmarkdotnet` or `jmh`.")
    public @Nullable String harness;

    @Meaning("The harness's own version text.")
    public @Nullable String harnessVersion;

    @Meaning("The last part of `benchmark`: the method or its description, which is all that a pasted table names.")
    public @Nullable String methodName;

    @Meaning("Version text of the runtime that ran this case; the jobs of one run can differ in it.")
    public @Nullable String runtimeVersion;

    @Meaning("True if the statistics are computed from `iterations`, false if they are as the harness printed them.")
    public @Nullable Boolean isRecomputed;

    @Meaning("Duration of the shortest measured iteration.")
    public @Nullable Double minIterationNs;

    @Meaning("Duration of the first call, its compilation included; the median over the launches.")
    public @Nullable Double firstCallNs;

    @Meaning("Methods compiled in the whole process, harness and warm-up included.")
    public @Nullable Long methodsJitted;

    @Meaning("Methods compiled again at a higher tier, in the whole process.")
    public @Nullable Long methodsTiered;

    @Meaning("Memory that the JIT allocated, in the whole process.")
    public @Nullable Long jitAllocatedBytes;

    @Meaning("Native code of the methods that the harness disassembled.")
    public @Nullable Long codeBytes;

    @Meaning("Threads that ran the benchmark at once.")
    public @Nullable Integer threads;

    @Meaning("JIT time since the VM's start, by JMH's compiler profiler: the largest over the forks, in 1 ms steps.")
    public @Nullable Double jitTimeNs;

    @Meaning("The JIT time that fell within the measured iterations, summed over the forks.")
    public @Nullable Double measuredJitTimeNs;

    public BenchmarkRow(int caseId, String benchmark, Map<String, String> params) {
        this.caseId = caseId;
        this.benchmark = benchmark;
        this.params = params;
    }
}
