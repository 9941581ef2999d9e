package dev.jitlake.ingest.reader;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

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

    private static final class Pending<T> implements Runnable {
        final AtomicBoolean claimed = new AtomicBoolean();
        final CompletableFuture<Piece<T>> outcome = new CompletableFuture<>();
        final Piece<T> piece;

        Pending(Piece<T> piece) {
            this.piece = piece;
        }

        @Override
        public void run() {
            if (!claimed.getAndSet(true)) {
                try {
                    T result = piece.decode();
                    outcome.complete(() -> result);
                } catch (IOException | RuntimeException | Error e) {
                    outcome.complete(() -> {
                        throw e;
                    });
                }
            }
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
            CompletableFuture<Piece<T>> oldest = pending.element().outcome;
            for (Pending<T> each : pending) {
                if (!oldest.isDone()) {
                    each.run();
                }
            }
            pending.remove();
            taker.take(oldest.join().decode());
        }
    }

    /** Drops the pieces that were not taken, once none of them is running. */
    @Override
    public void close() {
        pending.removeIf(each -> !each.claimed.getAndSet(true));
        pending.forEach(running -> running.outcome.join());
        pending.clear();
    }
}
