package dev.jitlake.ingest.reader;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Threads that work side by side, and do the {@link Pieces} of the others once they have no work of their own. */
public final class IdleThreads {
    private static final ThreadLocal<@Nullable IdleThreads> OF_THREAD = new ThreadLocal<>();
    private static final Runnable END = new FutureTask<>(() -> null);

    private final BlockingQueue<Runnable> offered = new LinkedBlockingQueue<>();
    private final AtomicInteger idle = new AtomicInteger();
    private final AtomicInteger working;

    /** Each of so many threads must call {@link #work} once. */
    public IdleThreads(int threads) {
        working = new AtomicInteger(threads);
    }

    /** Does this thread's own work, and returns when all have done theirs. A failure is thrown at once. */
    public void work(Runnable own) {
        OF_THREAD.set(this);
        try {
            own.run();
        } finally {
            OF_THREAD.remove();
            if (working.decrementAndGet() == 0) {
                offered.add(END);
            }
        }
        idle.incrementAndGet();
        try {
            for (Runnable piece = offered.take(); !piece.equals(END); piece = offered.take()) {
                piece.run();
            }
            offered.add(END);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt(); // A piece that nobody takes is done by its owner.
        }
    }

    /** How many threads would help this one now. None help a thread that is not in {@link #work}, such as Spark's. */
    public static int count() {
        IdleThreads group = OF_THREAD.get();
        return group == null ? 0 : group.idle.get();
    }

    /** Runs a job on this thread and on those that would help, and returns when it has ended on all. */
    public static void share(Runnable job) {
        try (Pieces<Runnable> pieces = new Pieces<>(2, ended -> {})) {
            for (int helpers = Math.min(Pieces.MAX_HELPERS, count()); helpers >= 0; helpers--) {
                pieces.add(() -> {
                    job.run();
                    return job;
                });
            }
            pieces.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void offer(Runnable piece) {
        IdleThreads group = OF_THREAD.get();
        if (group != null) {
            group.offered.add(piece);
        }
    }
}
