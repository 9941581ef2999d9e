package dev.jitlake.capture.hotspot.jmh;

import dev.jitlake.capture.hotspot.agent.Agent;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.IterationType;

/**
 * Gives each of JMH's forks the capture's options, and files its traces under its case. JMH makes one for each case in
 * the launcher; the one that it makes in a fork can hand that to the agent between two iterations.
 */
public final class ForkProfiler implements ExternalProfiler, InternalProfiler {
    private static final String JFR_OPTIONS = "-XX:FlightRecorderOptions";
    private static final AtomicInteger ALL_FORKS = new AtomicInteger();

    private final String planFile;
    private int forksOfCase;
    private boolean wasHeld;

    public ForkProfiler(String planFile) {
        this.planFile = planFile;
    }

    /** JMH puts these after all that {@code @Fork} and {@code -jvmArgs} give, and HotSpot obeys the last. */
    @Override
    public Collection<String> addJVMOptions(BenchmarkParams params) {
        // A fork without arguments of its own inherits the launcher's, and would start two recordings.
        return plan().options().stream()
                .filter(option -> !option.startsWith("-XX:StartFlightRecording")
                        || !params.getJvmArgs().contains(option))
                .filter(option -> !option.startsWith(JFR_OPTIONS)
                        || params.getJvmArgs().stream().noneMatch(theirs -> theirs.startsWith(JFR_OPTIONS)))
                .toList();
    }

    @Override
    public void beforeTrial(BenchmarkParams params) {
        forksOfCase++;
    }

    @Override
    public Collection<? extends Result<?>> afterTrial(BenchmarkResult result, long pid, File out, File err) {
        Path shard = plan().shard();
        Path fork = shard.resolve(
                String.format(Locale.ROOT, "%s%04d", ForkFiles.FOLDER_PREFIX, ALL_FORKS.incrementAndGet()));
        try {
            ForkFiles.write(Files.createDirectories(fork).resolve(ForkFiles.LABELS), labels(result.getParams()));
            ForkFiles.gather(shard, Long.toString(pid), fork);
            ForkFiles.write(fork.resolve(ForkFiles.COMPILER_FILES), CompilerFiles.namedByTracesIn(fork));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return List.of();
    }

    /** JMH's clock has not started, and its loop is on no stack. */
    @Override
    public void beforeIteration(BenchmarkParams params, IterationParams iteration) {
        if (iteration.getType() == IterationType.MEASUREMENT && !wasHeld && Boolean.getBoolean(ForkFiles.HOLD)) {
            wasHeld = true;
            Agent.holdHere();
        }
    }

    @Override
    public Collection<? extends Result<?>> afterIteration(
            BenchmarkParams params, IterationParams iteration, IterationResult result) {
        return List.of();
    }

    private Map<String, String> labels(BenchmarkParams params) {
        Map<String, String> labels = new TreeMap<>();
        int measured = forksOfCase - params.getWarmupForks();
        labels.put(ForkFiles.ROLE, measured > 0 ? "fork" : "warmup");
        labels.put("jmh_fork", Integer.toString(measured > 0 ? measured : forksOfCase));
        labels.put("jmh_benchmark", params.getBenchmark());
        labels.put("jmh_mode", params.getMode().shortLabel());
        for (String name : params.getParamsKeys()) {
            // JMH leaves control characters out of its result file, which these must match.
            labels.put("jmh_param_" + name, params.getParam(name).replaceAll("\\p{Cc}", ""));
        }
        return labels;
    }

    private ForkFiles.Plan plan() {
        try {
            return ForkFiles.Plan.read(Path.of(planFile));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Collection<String> addJVMInvokeOptions(BenchmarkParams params) {
        return List.of();
    }

    @Override
    public boolean allowPrintOut() {
        return true;
    }

    @Override
    public boolean allowPrintErr() {
        return true;
    }

    @Override
    public String getDescription() {
        return "Records each fork for jitlake";
    }
}
