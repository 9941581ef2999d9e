package dev.jitlake.lab.tune.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Workload;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** The processes of one trial: their time limit, and a private folder for their output that goes when they have ended. */
public final class Launch implements AutoCloseable {
    private static final int LAST_BYTES = 2000;
    private static final int LAST_LINES = 8;

    private final long deadline;
    private final ChildProcesses children;
    private final Path folder;

    public Launch(double seconds, Consumer<String> warnings) throws IOException {
        deadline = System.nanoTime() + (long) (seconds * 1e9);
        children = new ChildProcesses(null, null, warnings);
        folder = children.newScratchFolder();
    }

    Path folder() {
        return folder;
    }

    /** Both streams of the last process. */
    Path output() {
        return folder.resolve("output");
    }

    /** Runs a process to its end, and returns the seconds from its start to its exit. */
    double run(ProcessBuilder builder) throws IOException, InterruptedException, RunFailure, TimeoutException {
        quiet(builder).redirectOutput(output().toFile());
        // The exit is timed where it happens, since the search for stray processes that follows it takes time too.
        CompletableFuture<Long> nanos = new CompletableFuture<>();
        int status;
        try {
            status = children.run(builder, pid -> time(pid, nanos));
        } catch (ShardFailure e) {
            throw new RunFailure(String.valueOf(e.getMessage()));
        }
        if (nanos.join() < 0) {
            throw new TimeoutException();
        } else if (status != 0) {
            throw new RunFailure("exited with status " + status);
        }
        return nanos.join() / 1e9;
    }

    /** Completes with -1 at the deadline, and kills the process then: it has no trace to finish, and may be deaf. */
    private void time(long pid, CompletableFuture<Long> nanos) {
        long start = System.nanoTime();
        Runnable stopClock = () -> nanos.complete(System.nanoTime() - start);
        ProcessHandle.of(pid).ifPresentOrElse(process -> watch(process, stopClock, nanos), stopClock);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is in `nanos`.
    private void watch(ProcessHandle process, Runnable stopClock, CompletableFuture<Long> nanos) {
        process.onExit().thenRun(stopClock);
        nanos.completeOnTimeout(-1L, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                .thenAccept(taken -> {
                    if (taken < 0) {
                        List<ProcessHandle> below = process.descendants().toList();
                        process.destroyForcibly();
                        below.forEach(ProcessHandle::destroyForcibly);
                    }
                });
    }

    /** The end of the output, indented. It may hold secrets, so it is for the terminal alone. */
    public String lastWords() throws IOException {
        if (!Files.exists(output())) {
            return "";
        }
        try (InputStream in = Files.newInputStream(output())) {
            in.skipNBytes(Math.max(0, Files.size(output()) - LAST_BYTES));
            List<String> lines = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(Metric::isProgramsOwn)
                    .toList();
            return lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size()).stream()
                    .map(line -> "\n  " + line)
                    .collect(joining());
        }
    }

    /** Records a workload as a capture does, but in silence. An interrupt ends it. */
    public static void record(
            Workload workload, List<Sweep.Flag> flags, Path folder, Consumer<ProcessBuilder> adjustment)
            throws IOException, InterruptedException, RunFailure {
        try (ChildProcesses recorded =
                new ChildProcesses(null, null, warning -> {}, adjustment.andThen(Launch::quiet))) {
            workload.record(0, flags, folder, recorded);
        } catch (ShardFailure e) {
            throw new RunFailure(String.valueOf(e.getMessage()));
        }
    }

    /** Every run gets the same empty input. */
    private static ProcessBuilder quiet(ProcessBuilder builder) {
        return builder.redirectInput(Redirect.PIPE).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
    }

    @Override
    public void close() throws IOException {
        children.close();
    }
}
