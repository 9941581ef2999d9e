package dev.jitlake.capture.dotnet;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Workload;
import dev.jitlake.capture.files.Digests;
import dev.jitlake.capture.files.EntryPoints;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Records a real program. The settings travel in the environment, so every .NET process that it starts is a run. */
public final class ProgramTracing implements Workload {
    private final List<String> command;
    private final Optional<Installation> dotnet;
    private final Application application;
    private final Framework framework;
    private final EventPipe events;
    private final Sweep sweep;
    private final SizeTables sizes;

    /** A program that brings its own runtime needs no installation. */
    public ProgramTracing(
            Optional<Installation> dotnet,
            List<String> command,
            boolean withSamples,
            Sweep sweep,
            SizeTables sizes,
            Consumer<String> warnings) {
        Knobs.check(sweep);
        this.command = new ArrayList<>(command);
        this.dotnet = dotnet;
        this.sweep = sweep;
        this.sizes = sizes;
        events = withSamples ? EventPipe.JIT_AND_SAMPLES : EventPipe.JIT;
        application = Application.of(command);
        framework = application.framework(dotnet);
        if (command.get(0).equals("dotnet")) {
            this.command.set(0, dotnet.orElseThrow(Installation::missing).launcher());
        }
        Knobs.warnOfIgnored(sweep, framework, warnings);
    }

    @Override
    public Map<String, String> labels() {
        Map<String, String> labels = Knobs.labels(sweep);
        labels.put("target", application.name());
        return labels;
    }

    @Override
    public Map<String, String> settings() {
        // A command line may hold secrets, so it is not written out.
        return Map.of(
                "--dotnet", framework.toString(),
                "--no-samples", Boolean.toString(events == EventPipe.JIT),
                "digest of the command", Digests.of(String.join("\0", command)),
                "digest of its assemblies", application.digest());
    }

    @Override
    public void record(int shard, List<Sweep.Flag> flags, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        ProcessBuilder process = process(flags, folder);
        Knobs.writeTo(folder, application.knobs(), process.environment());
        int status;
        try {
            status = children.run(process);
        } catch (ShardFailure timeout) {
            // What a server left when it was stopped may still be wanted.
            complete(folder);
            throw timeout;
        }
        boolean isTraced = complete(folder);
        if (status != 0) {
            throw new ShardFailure("the program exited with status " + status);
        }
        if (!isTraced) {
            throw new ShardFailure(
                    "the program left no trace: it started no .NET runtime, or has its diagnostics turned off");
        }
    }

    /** Gives each trace its IL sizes and its labels. Returns whether there is one. */
    private boolean complete(Path folder) throws IOException {
        List<Path> traces = Folders.list(folder).stream()
                .filter(file -> file.toString().endsWith(EventPipe.SUFFIX) && Files.isRegularFile(file))
                .toList();
        EntryPoints entryPoints = new EntryPoints();
        for (Path trace : traces) {
            String stem = trace.toFile().getName().replace(EventPipe.SUFFIX, "");
            Path table = folder.resolve("il-sizes-" + stem + ".tsv");
            String entryPoint =
                    sizes.write(trace, table).map(Application::withoutSuffix).orElse(stem);
            entryPoints.add(entryPoint, Files.exists(table) ? List.of(trace, table) : List.of(trace));
        }
        entryPoints.label(folder);
        return !traces.isEmpty();
    }

    /** The program, with a trace of no more than each compilation's size. */
    public ProcessBuilder sizingCompilations(List<Sweep.Flag> flags, Path folder) {
        ProcessBuilder builder = untraced(flags);
        EventPipe.enableForTotals(traceIn(folder), builder.environment());
        return builder;
    }

    private ProcessBuilder process(List<Sweep.Flag> flags, Path folder) {
        ProcessBuilder builder = untraced(flags);
        events.enable(framework, traceIn(folder), builder.environment());
        return builder;
    }

    private static Path traceIn(Path folder) {
        return folder.resolve("dotnet-{pid}" + EventPipe.SUFFIX);
    }

    /** The program with nothing recording. */
    public ProcessBuilder untraced(List<Sweep.Flag> flags) {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        Map<String, String> environment = builder.environment();
        Knobs.set(flags, environment);
        dotnet.map(installation -> installation.root().toString()).ifPresent(root -> {
            environment.put("DOTNET_ROOT", root);
            environment.merge("PATH", root, (theirs, ours) -> ours + File.pathSeparator + theirs);
        });
        return builder;
    }
}
