package dev.jitlake.ingest;

import dev.jitlake.lake.Compaction;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Storage;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The process that {@link KillTest} kills: a writer on real storage that says when it has come to a chosen moment.
 * Killing by the clock would mostly hit the JVM's start.
 */
record Victim(Storage disk, Moment moment, AtomicInteger countdown, AtomicBoolean writing) implements FaultyWrites {
    static final String WRITING = "writing";
    static final String NOW = "now";

    enum Moment {
        PART_BEGUN,
        PART_UNCLOSED,
        BEFORE_PUBLISHING,
        /** The only one at which the thread goes on, so that the kill falls somewhere in or after the publishing. */
        WHILE_PUBLISHING,
        AFTER_PUBLISHING
    }

    /** The arguments: the lake, a moment, which of its occurrences, and a folder to ingest or none to compact. */
    public static void main(String[] args) throws IOException {
        Lake lake = new Lake(new Victim(
                Storage.local(Path.of(args[0])),
                Moment.valueOf(args[1]),
                new AtomicInteger(Integer.parseInt(args[2])),
                new AtomicBoolean()));
        if (args.length > 3) {
            new Ingest(lake, IngestOptions.defaults().withThreads(2)).run(List.of(Path.of(args[3])));
        } else {
            Compaction.run(lake);
        }
    }

    private void at(Moment reached) throws IOException {
        if (reached == moment && countdown.decrementAndGet() == 0) {
            System.out.println(NOW);
            if (moment != Moment.WHILE_PUBLISHING && System.in.read() < 0) {
                Runtime.getRuntime().halt(1); // The test has gone.
            }
        }
    }

    @Override
    public OutputStream create(String path) throws IOException {
        if (!writing.getAndSet(true)) {
            System.out.println(WRITING);
        }
        OutputStream file = disk.create(path);
        at(Moment.PART_BEGUN);
        return new FilterOutputStream(file) {
            @Override
            public void close() throws IOException {
                at(Moment.PART_UNCLOSED);
                file.close();
            }
        };
    }

    @Override
    public boolean publish(String path, byte[] content) throws IOException {
        at(Moment.BEFORE_PUBLISHING);
        at(Moment.WHILE_PUBLISHING);
        boolean published = disk.publish(path, content);
        at(Moment.AFTER_PUBLISHING);
        return published;
    }
}
