package dev.jitlake.ingest.exec;

import dev.jitlake.ingest.catalog.Catalog;
import dev.jitlake.ingest.load.Batch;
import dev.jitlake.ingest.load.Committer;
import dev.jitlake.ingest.load.Group;
import dev.jitlake.ingest.load.GroupLoader;
import dev.jitlake.ingest.load.Removal;
import dev.jitlake.ingest.reader.IdleThreads;
import dev.jitlake.ingest.reader.Pieces;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.scan.FolderWalk;
import dev.jitlake.ingest.scan.Recognition;
import dev.jitlake.ingest.scan.TraceScanner;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.JitlakeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Threads of this process, each with a batch of its own. Those that run out of files help with the others'. */
public record ThreadExecutor(int threads, Lake lake, FolderWalk walk, Batch.Options options, Progress progress)
        implements IngestExecutor {
    @Override
    public List<FolderWalk.Listing> list(List<FolderWalk.Folder> folders) {
        return map(folders, walk::list);
    }

    @Override
    public List<Recognition.Findings> recognise(List<Source> files, TraceScanner scanner) {
        AtomicLong done = new AtomicLong();
        return map(files, file -> {
            Recognition.Findings findings = scanner.recognise(file);
            progress.update("Recognising", done.incrementAndGet(), files.size());
            return findings;
        });
    }

    @Override
    public void load(List<Group> groups, TraceScanner scanner, Catalog catalog, Committer committer) {
        long total = Group.traceCount(groups);
        AtomicLong done = new AtomicLong();
        drain(groups, queue -> {
            try (Batch batch = new Batch(lake, catalog, options)) {
                for (Group group = queue.poll(); group != null && !committer.conflicted(); group = queue.poll()) {
                    GroupLoader.load(group, scanner, catalog.refresh(), batch);
                    if (batch.isDue()) {
                        committer.commit(batch.take());
                    }
                    progress.update("Reading", done.addAndGet(group.traces().size()), total);
                }
                committer.commit(batch.take());
            }
        });
    }

    @Override
    public List<Removal.Outcome> rewrite(List<Part> parts, Removal removal) {
        return map(parts, part -> removal.from(part, lake));
    }

    private <I, O> List<O> map(List<I> items, Function<I, O> step) {
        Queue<O> results = new ConcurrentLinkedQueue<>();
        drain(items, queue -> {
            for (I item = queue.poll(); item != null; item = queue.poll()) {
                results.add(step.apply(item));
            }
        });
        return List.copyOf(results);
    }

    /** Has each thread take items from one queue. A failure empties that, and is thrown once all threads have ended. */
    private <T> void drain(List<T> items, Consumer<Queue<T>> work) {
        Queue<T> queue = new ConcurrentLinkedQueue<>(items);
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Consumer<Throwable> fail = cause -> {
            failure.compareAndSet(null, cause);
            queue.clear();
        };
        List<Thread> started = new ArrayList<>();
        int count = Math.min(threads, items.size() * (1 + Pieces.MAX_HELPERS));
        IdleThreads idle = new IdleThreads(count);
        for (int i = 0; i < count; i++) {
            Thread thread = new Thread(() -> idle.work(() -> work.accept(queue)), "jitlake-ingest-" + i);
            thread.setUncaughtExceptionHandler((unused, cause) -> fail.accept(cause));
            thread.start();
            started.add(thread);
        }
        boolean interrupted = false;
        for (Thread thread : started) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                    fail.accept(new JitlakeException("interrupted; what was committed before is intact", e));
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
        } else if (first != null) {
            throw (RuntimeException) first;
        }
    }
}
