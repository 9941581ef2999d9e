package dev.jitlake.lab.tune.program;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Workload;
import dev.jitlake.capture.dotnet.Installation;
import dev.jitlake.capture.dotnet.ProgramTracing;
import dev.jitlake.capture.dotnet.SizeTables;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.ingest.LoneTrace;
import dev.jitlake.ingest.dotnet.nettrace.SizeTableWriter;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Reading;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.Regime;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A command that starts .NET processes. Their JIT runs on the program's own threads, and only a trace tells its time and
 * code size. So a trial for those goals is two runs: one untraced for the speed, and one traced for the cost.
 */
public final class DotnetProgram implements Program {
    private final ProgramTracing tracing;
    private final Goal goal;
    private final @Nullable Metric metric;

    /** @param root the installation that the user chose, if any */
    public DotnetProgram(List<String> command, @Nullable Path root, Goal goal, @Nullable Metric metric) {
        SizeTables sizes = (trace, table) -> SizeTableWriter.write(trace, table, warning -> {});
        tracing = new ProgramTracing(
                Installation.forCommand(command, root),
                command,
                goal == Goal.SPEED,
                Sweep.parse(List.of(), List.of()),
                sizes,
                warning -> {});
        this.goal = goal;
        this.metric = metric;
    }

    @Override
    public Workload workload() {
        return tracing;
    }

    @Override
    public List<Dial> dials() {
        return Dial.DOTNET;
    }

    @Override
    public String speedName() {
        return Metric.nameOf(metric);
    }

    /** The runtime reads hexadecimal, with or without the prefix that says so. */
    @Override
    public List<String> options(Candidate candidate) {
        return candidate.flags().entrySet().stream()
                .map(knob -> "DOTNET_" + knob.getKey() + "=0x" + Long.toHexString(knob.getValue()))
                .toList();
    }

    @Override
    public String pasted(Candidate candidate) {
        return String.join(" ", options(candidate));
    }

    @Override
    public String advice(Candidate candidate) {
        return "Put that before the command, or in its environment.";
    }

    @Override
    public Reading measure(Candidate candidate, Launch launch)
            throws IOException, InterruptedException, RunFailure, TimeoutException {
        Reading speed = Metric.speedOf(metric, launch, launch.run(tracing.untraced(knobsOf(candidate))));
        if (goal == Goal.SPEED) {
            return speed;
        }
        Path traces = Files.createDirectory(launch.folder().resolve("traces"));
        launch.run(tracing.timingCompilations(knobsOf(candidate), traces));
        return speed.withCost(costIn(traces));
    }

    private double costIn(Path traces) throws IOException, RunFailure {
        LongSummaryStatistics costs = new LongSummaryStatistics();
        for (Path trace : Folders.list(traces)) {
            RunRow run = LoneTrace.of(trace).read(row -> {
                if (row instanceof CompilationRow compiled
                        && compiled.status == CompileStatus.OK
                        && compiled.regime != Regime.RECORDER) {
                    Number cost = goal == Goal.JIT_TIME ? compiled.jitTimeNs : (Number) compiled.codeBytes;
                    if (cost != null) {
                        costs.accept(cost.longValue());
                    }
                }
            });
            if (!run.complete) {
                throw new RunFailure("left a trace with gaps");
            }
        }
        if (costs.getSum() == 0) {
            throw new RunFailure("left no trace of a compilation");
        }
        return (double) costs.getSum();
    }

    @Override
    public void record(Candidate candidate, Path folder) throws IOException, InterruptedException, RunFailure {
        Launch.record(tracing, knobsOf(candidate), folder, process -> {});
    }

    private static List<Sweep.Flag> knobsOf(Candidate candidate) {
        return candidate.flags().entrySet().stream()
                .map(knob -> new Sweep.Flag(knob.getKey(), knob.getValue().toString()))
                .toList();
    }
}
