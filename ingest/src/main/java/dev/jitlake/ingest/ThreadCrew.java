package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.Source;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Threads of this process, each with a batch of its own. */
final class ThreadCrew implements Crew {
    private final int threads;

    ThreadCrew(int threads) {
        this.threads = threads;
    }

    @Override
    public <I extends Serializable, O extends Serializable> List<O> each(String stage, List<I> items, Step<I, O> step) {
        return map(items, step);
    }

    @Override
    public Collection<Recognition.Findings> recognise(List<Source> files, Session session) {
        AtomicLong done = new AtomicLong();
        return map(files, file -> {
            Recognition.Findings findings = session.recognise(file);
            session.options.progress().update("Recognising", done.incrementAndGet(), files.size());
            return findings;
        });
    }

    private <I, O> List<O> map(List<I> items, Function<I, O> step) {
        Queue<O> results = new ConcurrentLinkedQueue<>();
        Workers<I> workers = new Workers<>(items);
        workers.run(threads, () -> {
            for (I item = workers.next(); item != null; item = workers.next()) {
                results.add(step.apply(item));
            }
        });
        return List.copyOf(results);
    }

    @Override
    public void read(List<Group> groups, Session session, Committer committer) {
        long total = Group.traceCount(groups);
        AtomicLong done = new AtomicLong();
        Workers<Group> workers = new Workers<>(groups);
        workers.run(threads, () -> {
            try (Batch batch = new Batch(session)) {
                for (Group group = workers.next(); group != null && !committer.conflicted(); group = workers.next()) {
                    int count = group.traces().size();
                    new GroupReading(group, session, batch).run();
                    if (batch.isDue()) {
                        committer.commit(batch.take());
                    }
                    session.options.progress().update("Reading", done.addAndGet(count), total);
                }
                committer.commit(batch.take());
            }
        });
    }
}
