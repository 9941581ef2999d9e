package dev.jitlake.capture.process;

import dev.jitlake.capture.files.Folders;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the child processes of a capture under its timeout. They and their temporary files end with the capture, however
 * that ends.
 */
public final class ChildProcesses implements AutoCloseable {
    /** Children that have no trace to finish get only a moment to end. */
    private static final Duration SHORT_GRACE = Duration.ofMillis(500);

    private final @Nullable Duration timeout;
    private final Duration grace;
    private final Consumer<String> warnings;
    private final Consumer<ProcessBuilder> adjustment;
    private final Path scratch;
    private final Watchdog watchdog;
    private final Set<Long> running = new HashSet<>();
    private final Thread onShutdown = new Thread(this::shutDown);
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean isEnding;

    /** For the tools that prepare a capture, and write no trace. */
    public ChildProcesses() throws IOException {
        this(null, null, warning -> {});
    }

    /** @param traces the folder in which the children write them */
    public ChildProcesses(@Nullable Duration timeout, @Nullable Path traces, Consumer<String> warnings)
            throws IOException {
        this(timeout, traces, warnings, builder -> {});
    }

    /** @param adjustment has the last word on each child's environment and streams */
    public ChildProcesses(
            @Nullable Duration timeout,
            @Nullable Path traces,
            Consumer<String> warnings,
            Consumer<ProcessBuilder> adjustment)
            throws IOException {
        this.adjustment = adjustment;
        this.timeout = timeout;
        this.warnings = warnings;
        grace = traces == null ? SHORT_GRACE : ProcessTree.GRACE;
        scratch = Files.createTempDirectory("jitlake").toAbsolutePath();
        try {
            watchdog = new Watchdog(scratch, traces == null ? scratch : traces);
            Runtime.getRuntime().addShutdownHook(onShutdown);
        } catch (IOException | IllegalStateException e) {
            Folders.delete(scratch);
            throw e;
        }
    }

    /** A new temporary folder, which only its owner can enter. */
    public Path newScratchFolder() throws IOException {
        return Files.createTempDirectory(scratch, "");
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
                throw new ShardTimeout(timeout);
            }
            int status = process.waitFor();
            // A program that was cut short may well exit with 0.
            requireGoingOn();
            return status;
        } finally {
            boolean hasExited = !process.isAlive() && !isEnding;
            int left = ProcessTree.end(List.of(process.pid()), grace);
            forget(process);
            if (hasExited && left > 0) {
                warnings.accept(
                        "ended " + left + (left == 1 ? " process" : " processes") + " that the command left running");
            }
        }
    }

    public void requireGoingOn() throws InterruptedException {
        if (isEnding) {
            throw new InterruptedException();
        }
    }

    private synchronized Process start(ProcessBuilder builder) throws InterruptedException {
        requireGoingOn();
        adjustment.accept(builder);
        try {
            Process process = ProcessTree.start(builder);
            running.add(process.pid());
            watchdog.watch(running);
            return process;
        } catch (IOException e) {
            throw new JitlakeException(
                    "cannot run " + builder.command().get(0) + ": " + JitlakeException.causeOf(e), e);
        }
    }

    private synchronized void forget(Process process) {
        running.remove(process.pid());
        watchdog.watch(running);
    }

    /** Ends the children that run, and starts no more. */
    public synchronized void endAll() {
        isEnding = true;
        ProcessTree.end(running, grace);
    }

    /** The VM halts when its hooks return, so this one waits for the capture to put its files in order. */
    private void shutDown() {
        endAll();
        try {
            closed.await(ProcessTree.GRACE.multipliedBy(3).toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() throws IOException {
        try (watchdog) {
            endAll();
            Folders.delete(scratch);
        } finally {
            closed.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(onShutdown);
            } catch (IllegalStateException shuttingDown) {
                // The hook is running, and may now return.
            }
        }
    }
}
