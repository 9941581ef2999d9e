package dev.jitlake.ingest;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.storage.Storage;
import dev.jitlake.lake.upkeep.Compaction;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A writer on real storage that stops at a chosen moment, in the process that {@link KillIT} kills. Killing by the
 * clock would mostly hit the JVM's start.
 */
final class Victim implements FaultyWrites {
    static final String READY = "ready";
    static final String STOPPED = "stopped at ";
    static final String NOW = "now";

    /** An occurrence that does not come. The victim then does each kind of work, and so loads all its classes. */
    static final int NEVER = 1_000_000;

    /** At those that begin with WHILE the thread goes on, so that the kill falls somewhere in or after the step. */
    enum Moment {
        PART_BEGUN,
        PART_UNCLOSED,
        BEFORE_PUBLISHING,
        WHILE_PUBLISHING,
        AFTER_PUBLISHING,
        BETWEEN_LINKS,
        WHILE_WRITING_A_DELTA_LOG
    }

    /** What the writers of one process wait for. */
    private record Latches(CountDownLatch ready, CountDownLatch go, CountDownLatch stopped) {}

    private final Storage disk;
    private final Moment moment;
    private final AtomicInteger countdown;
    private final List<Path> inputs;
    private final Latches all;
    private final AtomicBoolean isReady = new AtomicBoolean();

    private Victim(String[] words, Latches all) {
        this.disk = Storage.local(Path.of(words[0]));
        this.moment = Moment.valueOf(words[1]);
        this.countdown = new AtomicInteger(Integer.parseInt(words[2]));
        this.inputs = Stream.of(words).skip(3).map(Path::of).toList();
        this.all = all;
    }

    /** Each argument is a writer, in lines: its lake, a moment, which occurrence, and folders or none to compact. */
    public static void main(String[] args) throws IOException {
        Latches all =
                new Latches(new CountDownLatch(args.length), new CountDownLatch(1), new CountDownLatch(args.length));
        for (String writer : args) {
            Thread thread = new Thread(new Victim(writer.split("\n", -1), all)::write);
            thread.setDaemon(true);
            thread.start();
        }
        await(all.ready);
        System.out.println(READY);
        if (System.in.read() >= 0) {
            all.go.countDown();
            await(all.stopped);
            System.out.println(NOW);
            System.in.read(); // Until the kill, or until the test has gone.
        }
    }

    private void write() {
        try {
            Lake lake = new Lake(this).withWarnings(System.out::println);
            if (!inputs.isEmpty()) {
                new Ingest(lake, IngestOptions.defaults().withThreads(2)).run(inputs);
            }
            if (inputs.isEmpty() || countdown.get() > NEVER / 2) {
                Compaction.run(lake);
            }
        } catch (RuntimeException e) {
            e.printStackTrace(System.out);
        } finally {
            getReady();
            if (countdown.get() > 0) {
                all.stopped.countDown();
            }
        }
    }

    private void getReady() {
        if (!isReady.getAndSet(true)) {
            all.ready.countDown();
        }
        await(all.go); // Until the lake's other writer has planned on the same snapshot.
    }

    private void at(Moment reached) {
        if (reached == moment && countdown.decrementAndGet() == 0) {
            System.out.println(STOPPED + moment);
            all.stopped.countDown();
            await(moment.name().startsWith("WHILE") ? all.stopped : new CountDownLatch(1));
        }
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Storage disk() {
        return disk;
    }

    @Override
    public OutputStream create(String path) throws IOException {
        getReady();
        OutputStream file = disk.create(path);
        at(Moment.PART_BEGUN);
        return new FilterOutputStream(file) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                file.write(bytes, offset, length);
            }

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

    @Override
    public boolean publishDerived(String path, byte[] content) throws IOException {
        at(Moment.WHILE_WRITING_A_DELTA_LOG);
        return disk.publishDerived(path, content);
    }

    @Override
    public void link(String existing, String path) throws IOException {
        disk.link(existing, path);
        at(Moment.BETWEEN_LINKS);
    }

    @Override
    public void delete(String path) throws IOException {
        disk.delete(path);
        if (!path.startsWith("delta/")) {
            at(Moment.BETWEEN_LINKS);
        }
    }
}
