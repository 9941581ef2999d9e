package dev.jitlake.datasets.hotspot.driver;

import dev.jitlake.datasets.hotspot.driver.Protocol.Outcome;
import dev.jitlake.datasets.hotspot.driver.Protocol.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Runs static initializers, and names the class whose initializer hangs or exits. Neither can be undone within a VM,
 * so the guard ends it, and the capture starts over without that class.
 */
final class InitializerGuard {
    private static final int NONE = -1;

    private final Thread driver = Thread.currentThread();
    private final long limitNanos;
    private int current = NONE;
    private long deadline;
    private boolean isStopped;

    // Lambdas would cost every shard the start-up of method handles, in the interpreter.
    InitializerGuard(long limitMillis) {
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

    void initialize(int index, Class<?> type) throws ClassNotFoundException {
        enter(index);
        try {
            Class.forName(type.getName(), true, type.getClassLoader());
        } finally {
            enter(NONE);
            // An initializer may leave the thread interrupted, which would close the files written later.
            Thread.interrupted();
        }
    }

    synchronized void stop() {
        isStopped = true;
        notifyAll();
    }

    private synchronized void enter(int index) {
        current = index;
        deadline = System.nanoTime() + limitNanos;
    }

    private synchronized void watch() {
        while (!isStopped) {
            long left = current == NONE ? limitNanos : deadline - System.nanoTime();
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
            if (current != NONE && frame.getClassName().equals("java.lang.Shutdown")) {
                blame(Outcome.INITIALIZER_EXITED);
            }
        }
    }

    @SuppressWarnings("CatchAndPrintStackTrace") // Standard error is the shard's output file.
    private void blame(Outcome outcome) {
        try {
            Protocol.writeVerdicts(List.of(new Verdict(current, Verdict.WHOLE_CLASS, outcome, "")));
        } catch (IOException e) {
            e.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }
}
