package dev.jitlake.lab.tune.program;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Workload;
import dev.jitlake.capture.dotnet.Installation;
import dev.jitlake.capture.dotnet.ProgramTracing;
import dev.jitlake.capture.dotnet.SizeTables;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.ingest.LoneTrace;
import dev.jitlake.ingest.dotnet.nettrace.SizeTableWriter;
import dev.jitlake.lab.dotnet.JitClock;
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
 * A command that starts .NET processes. Only a trace tells their code size, so a trial for that goal is two runs: one
 * untraced for the speed, and one traced.
 */
public final class DotnetProgram implements Program {
    private final ProgramTracing tracing;
    private final Goal goal;
    private final @Nullable Metric metric;
    private final @Nullable JitClock clock;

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
        clock = goal == Goal.JIT_TIME ? new JitClock("--goal " + goal) : null;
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
        ProcessBuilder process = tracing.untraced(knobsOf(candidate));
        if (clock != null) {
            clock.attach(process, launch.folder());
        }
        Reading speed = Metric.speedOf(metric, launch, launch.run(process));
        if (goal == Goal.SPEED) {
            return speed;
        }
        long cost = clock == null ? codeBytes(candidate, launch) : clock.nanosIn(launch.folder());
        if (cost == 0) {
            throw new RunFailure("compiled nothing, or has .NET's diagnostics turned off");
        }
        return speed.withCost((double) cost);
    }

    private long codeBytes(Candidate candidate, Launch launch)
            throws IOException, InterruptedException, RunFailure, TimeoutException {
        Path traces = Files.createDirectory(launch.folder().resolve("traces"));
        launch.run(tracing.sizingCompilations(knobsOf(candidate), traces));
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        for (Path trace : Folders.list(traces)) {
            RunRow run = LoneTrace.of(trace).read(row -> {
                if (row instanceof CompilationRow compiled
                        && compiled.status == CompileStatus.OK
                        && compiled.regime != Regime.RECORDER
                        && compiled.codeBytes != null) {
                    sizes.accept(compiled.codeBytes);
                }
            });
            if (!run.complete) {
                throw new RunFailure("left a trace with gaps");
            }
        }
        return sizes.getSum();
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
