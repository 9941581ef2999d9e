package dev.jitlake.capture.hotspot.driver;

import dev.jitlake.capture.hotspot.driver.Protocol.Outcome;
import dev.jitlake.capture.hotspot.driver.Protocol.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Watches over static initializers, and names the class whose initializer hangs or exits. Neither can be undone within a VM,
 * so the guard ends it, and the capture starts over without that class.
 */
final class InitializerGuard {
    private final Thread driver = Thread.currentThread();
    private final long limitNanos;
    private final Set<String> barred;
    private @Nullable String current;
    private long deadline;
    private boolean isStopped;

    // Lambdas would cost every shard the start-up of method handles, in the interpreter.
    InitializerGuard(long limitMillis, Set<String> barred) {
        this.barred = barred;
        limitNanos = TimeUnit.MILLISECONDS.toNanos(limitMillis);
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                blameExit();
            }
        });
        new Thread() {
            @Override
            public void run() {
                watch();
            }
        }.start();
    }

    /** Begins to run code on behalf of a class; false if that has ended an earlier VM. */
    synchronized boolean enter(String type) {
        current = type;
        deadline = System.nanoTime() + limitNanos;
        return !barred.contains(type);
    }

    synchronized void leave() {
        current = null;
        // An initializer may leave the thread interrupted, which would close the files written later.
        Thread.interrupted();
    }

    synchronized void stop() {
        isStopped = true;
        notifyAll();
    }

    private synchronized void watch() {
        while (!isStopped) {
            long left = current == null ? limitNanos : deadline - System.nanoTime();
            if (left <= 0) {
                blame(Outcome.INITIALIZER_HUNG);
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException byTheTarget) {
                // Keep watching.
            }
        }
    }

    /** A signal runs the hooks too, and is no class's fault. */
    private synchronized void blameExit() {
        for (StackTraceElement frame : driver.getStackTrace()) {
            if (current != null && frame.getClassName().equals("java.lang.Shutdown")) {
                blame(Outcome.INITIALIZER_EXITED);
            }
        }
    }

    @SuppressWarnings("CatchAndPrintStackTrace") // Standard error is the shard's output file.
    private void blame(Outcome outcome) {
        try {
            Protocol.writeVerdicts(
                    List.of(new Verdict(Verdict.ANY_CLASS, Verdict.WHOLE_CLASS, outcome, String.valueOf(current))));
        } catch (IOException e) {
            e.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }
}
