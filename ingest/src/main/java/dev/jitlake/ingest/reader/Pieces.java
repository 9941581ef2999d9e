package dev.jitlake.ingest.reader;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Has {@link IdleThreads} decode the pieces of one file, and gives the results to the reader on its own thread and in
 * their order. A piece's failure is thrown in its turn, so the outcome does not depend on the number of threads.
 */
public final class Pieces<T> implements AutoCloseable {
    /** Bounds the memory of one file. Beyond it, the reader's own thread is the limit anyway. */
    public static final int MAX_HELPERS = 4;

    /** It may run on any thread, and so must not touch what the reader changes. */
    @FunctionalInterface
    public interface Piece<T> {
        T decode() throws IOException;
    }

    /** Takes the results. */
    @FunctionalInterface
    public interface Taker<T> {
        void take(T result) throws IOException;
    }

    /** It allocates nothing beside its piece, so that it ends even where the heap is full. */
    private static final class Pending<T> implements Runnable {
        final AtomicBoolean claimed = new AtomicBoolean();
        final Semaphore ended = new Semaphore(0);
        private final Piece<T> piece;
        private @Nullable T result;
        private @Nullable Throwable failure;

        Pending(Piece<T> piece) {
            this.piece = piece;
        }

        @Override
        public void run() {
            if (!claimed.getAndSet(true)) {
                try {
                    result = piece.decode();
                } catch (IOException | RuntimeException | Error e) {
                    failure = e;
                } finally {
                    ended.release();
                }
            }
        }

        T outcome() throws IOException {
            ended.acquireUninterruptibly();
            if (failure instanceof IOException checked) {
                throw checked;
            } else if (failure instanceof Error error) {
                throw error;
            } else if (failure != null) {
                throw (RuntimeException) failure;
            }
            return Objects.requireNonNull(result);
        }
    }

    private final Queue<Pending<T>> pending = new ArrayDeque<>();
    private final int perHelper;
    private final Taker<T> taker;

    /** @param perHelper how many pieces may wait in memory for each thread that helps; 2 or more keep all at work */
    public Pieces(int perHelper, Taker<T> taker) {
        this.perHelper = perHelper;
        this.taker = taker;
    }

    /** With no idle thread, the piece is decoded and taken before this returns. */
    public void add(Piece<T> piece) throws IOException {
        int helpers = Math.min(MAX_HELPERS, IdleThreads.count());
        Pending<T> added = new Pending<>(piece);
        pending.add(added);
        if (helpers > 0) {
            IdleThreads.offer(added);
        }
        takeAllBut(perHelper * helpers);
    }

    /** Takes all the pieces that were added. */
    public void finish() throws IOException {
        takeAllBut(0);
    }

    private void takeAllBut(int left) throws IOException {
        while (pending.size() > left) {
            Pending<T> oldest = pending.element();
            for (Pending<T> each : pending) {
                if (oldest.ended.availablePermits() == 0) {
                    each.run();
                }
            }
            pending.remove();
            taker.take(oldest.outcome());
        }
    }

    /** Drops the pieces that were not taken, once none of them is running. */
    @Override
    public void close() {
        pending.removeIf(each -> !each.claimed.getAndSet(true));
        pending.forEach(running -> running.ended.acquireUninterruptibly());
        pending.clear();
    }
}
