package dev.jitlake.datasets;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the child processes of a capture under its timeout, and ends them when the capture is interrupted. */
public final class Children implements AutoCloseable {
    /** Time for a runtime to finish its trace files once it is asked to end. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final @Nullable Duration timeout;
    private final Set<Process> running = new HashSet<>();
    private final Thread onShutdown = new Thread(this::endAll);
    private volatile boolean isEnding;

    Children(@Nullable Duration timeout) {
        this.timeout = timeout;
        Runtime.getRuntime().addShutdownHook(onShutdown);
    }

    /** Runs a process to its end and returns its exit status. */
    public int run(ProcessBuilder builder) throws IOException, InterruptedException, ShardFailure {
        return run(builder, pid -> {});
    }

    /** The same, telling the process's id once it has started. */
    public int run(ProcessBuilder builder, LongConsumer onStart)
            throws IOException, InterruptedException, ShardFailure {
        Process process = start(builder);
        try {
            onStart.accept(process.pid());
            process.getOutputStream().close();
            if (timeout != null && !process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new ShardFailure("still running after " + timeout.toSeconds() + " s (--timeout)");
            }
            int status = process.waitFor();
            if (isEnding) {
                // A program that was cut short may well exit with 0.
                throw new InterruptedException();
            }
            return status;
        } finally {
            end(process);
            forget(process);
        }
    }

    private synchronized Process start(ProcessBuilder builder) throws IOException, InterruptedException {
        if (isEnding) {
            throw new InterruptedException();
        }
        Process process = builder.start();
        running.add(process);
        return process;
    }

    private synchronized void forget(Process process) {
        running.remove(process);
    }

    private synchronized void endAll() {
        isEnding = true;
        running.forEach(Children::end);
    }

    private static void end(Process process) {
        if (!process.isAlive()) {
            return;
        }
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        family.forEach(ProcessHandle::destroy);
        CompletableFuture.allOf(family.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, GRACE.toSeconds(), TimeUnit.SECONDS)
                .join();
        family.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        endAll();
        try {
            Runtime.getRuntime().removeShutdownHook(onShutdown);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and has nothing left to end.
        }
    }
}
