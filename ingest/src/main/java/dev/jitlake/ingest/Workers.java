package dev.jitlake.ingest;

import dev.jitlake.schemas.JitlakeException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs one piece of work on several threads, which draw their items from a shared list. */
final class Workers<T> {
    private final List<T> items;
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Workers(List<T> items) {
        this.items = items;
    }

    /** The next item; null at the end, or once another thread has failed. */
    @Nullable
    T next() {
        int index = next.getAndIncrement();
        return index < items.size() && failure.get() == null ? items.get(index) : null;
    }

    /** Returns when all threads have ended, and throws the first failure. */
    void run(int threads, Runnable work) {
        Runnable guarded = () -> {
            try {
                work.run();
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        };
        List<Thread> started = new ArrayList<>();
        for (int i = 0; i < Math.min(threads, items.size()); i++) {
            started.add(new Thread(guarded, "jitlake-ingest-" + i));
            started.get(i).start();
        }
        boolean interrupted = false;
        for (Thread thread : started) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                    failure.compareAndSet(
                            null, new JitlakeException("interrupted; what was committed before is intact", e));
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        Throwable first = failure.get();
        if (first instanceof OutOfMemoryError) {
            throw new JitlakeException(
                    "out of memory; what was committed before is intact. Use fewer --threads, or raise the heap with"
                            + " JITLAKE_JAVA_OPTS=-Xmx4g",
                    first);
        } else if (first instanceof Error error) {
            throw error;
        } else if (first instanceof RuntimeException exception) {
            throw exception;
        }
    }
}
