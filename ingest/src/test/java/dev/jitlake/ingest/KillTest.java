package dev.jitlake.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Victim.Moment;
import dev.jitlake.lake.Compaction;
import dev.jitlake.lake.Vacuum;
import dev.jitlake.lake.Verification;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a writer with SIGKILL at {@code -Dkills} seeded moments, while this process writes to the same lake and reads
 * it. The traces are one real log under many process ids, whole or cut in half.
 */
@EnabledIfSystemProperty(named = "kills", matches = "[0-9]+")
class KillTest {
    private static final String WHOLE = Fixtures.text("c1only-17.log");
    private static final String HALF = WHOLE.substring(0, WHOLE.length() / 2);
    private static final int SIGKILLED = 128 + 9;

    /** For each run: its process id, then what it has in each table. */
    private static final String RUNS = """
            SELECT pid, complete, c.ok, c.digest, i.digest, m.digest, f.n FROM runs
            FULL JOIN (SELECT run_id, count(*) FILTER (status = 'ok') ok, sum(hash(compile_id, method_id)) digest
                FROM compilations GROUP BY 1) c USING (run_id)
            FULL JOIN (SELECT run_id, sum(hash(compile_id, ordinal, outcome)) digest FROM inlines GROUP BY 1) i USING (run_id)
            FULL JOIN (SELECT run_id, sum(hash(method_id)) digest FROM methods GROUP BY 1) m USING (run_id)
            FULL JOIN (SELECT run_id, count(*) n FROM files GROUP BY 1) f USING (run_id)""";

    private enum Work {
        INGEST,
        REPLACE,
        COMPACT
    }

    @TempDir
    Path folder;

    private final Random random = new Random(Long.getLong("kills.seed", 6));
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** What a clean ingest makes of each text. */
    private final Map<String, String> rowsOf = new HashMap<>();

    /** By process id: the rows that the lake must have in the end, and those that the reader saw last. */
    private final Map<Integer, String> expected = new HashMap<>();

    private Map<Integer, String> seen = Map.of();
    private TestLake lake;
    private Process victim;

    @AfterEach
    void stop() {
        threads.shutdownNow();
        if (victim != null) {
            victim.destroyForcibly();
        }
    }

    @Test
    void nothingIsLostOrDoubled() throws Exception {
        for (String text : List.of(WHOLE, HALF)) {
            TestLake clean = new TestLake(folder.resolve("clean" + text.length()));
            clean.ingest(Fixtures.write(folder.resolve(text.length() + ".log"), text));
            rowsOf.put(text, clean.row(RUNS).split("\\|", 2)[1]);
        }
        assertThat(rowsOf.get(WHOLE)).startsWith("true|79|");
        assertThat(rowsOf.get(HALF)).startsWith("false|");
        lake = new TestLake(folder.resolve("lake"));
        lake.ingest(arrive("others", WHOLE));

        int wanted = Integer.getInteger("kills");
        Map<String, Integer> kills = new TreeMap<>();
        for (int killed = 0, rounds = 0; killed < wanted; rounds++) {
            assertThat(rounds).as("rounds for %d kills", killed).isLessThan(20 + 4 * wanted);
            Work work = Work.values()[killed % Work.values().length];
            Moment moment = Moment.values()[random.nextInt(Moment.values().length)];
            if (round(work, moment)) {
                kills.merge(work + " " + moment, 1, Integer::sum);
                killed++;
            }
        }
        System.out.println("Kills: " + kills);

        assertThat(Vacuum.run(lake.lake, Duration.ZERO, false).unfinished()).isPositive();
        assertThat(Verification.of(lake.lake).problems()).isEmpty();
        assertThat(read()).isEqualTo(expected);
    }

    /** Returns whether it came to a kill: the other writer may leave the victim too little to do. */
    private boolean round(Work work, Moment moment) throws Exception {
        Path shared = prepare(work);
        Path own = arrive("others", WHOLE);
        int occurrence = moment.name().startsWith("PART") ? 1 + random.nextInt(work == Work.REPLACE ? 9 : 5) : 1;
        int rivalry = random.nextInt(4);
        Runnable otherWriter = () -> {
            lake.ingest(rivalry == 0 ? new Path[] {own, shared} : new Path[] {own});
            if (rivalry == 1) {
                Compaction.run(lake.lake);
            }
        };

        boolean killed = runVictim(work, moment, occurrence, shared, otherWriter);

        String round = work + " at " + moment + " " + occurrence;
        assertThat(Verification.of(lake.lake).problems()).as(round).isEmpty();
        read();
        lake.ingest(own, shared);
        assertThat(read()).as(round).isEqualTo(expected);
        return killed;
    }

    private Path prepare(Work work) {
        Path shared = arrive("shared", WHOLE);
        if (work == Work.REPLACE) {
            arrive("shared", HALF);
            int growing = expected.size();
            lake.ingest(IngestOptions.defaults().withThreads(1), shared); // One part, which the victim must rewrite.
            write(shared, growing, WHOLE);
        } else if (work == Work.INGEST) {
            arrive("shared", WHOLE);
        } else {
            lake.ingest(shared);
        }
        return shared;
    }

    private boolean runVictim(Work work, Moment moment, int occurrence, Path shared, Runnable otherWriter)
            throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Victim.class.getName(),
                lake.lake.location(),
                moment.name(),
                Integer.toString(occurrence)));
        if (work != Work.COMPACT) {
            command.add(shared.toString());
        }
        Path errors = folder.resolve("victim.err");
        victim = new ProcessBuilder(command).redirectError(errors.toFile()).start();
        CountDownLatch writing = new CountDownLatch(1);
        Future<?> writer = threads.submit(() -> {
            writing.await();
            otherWriter.run();
            return null;
        });
        Future<?> reader = threads.submit(() -> {
            writing.await();
            while (victim.isAlive() || !writer.isDone()) {
                read();
            }
            return null;
        });
        threads.submit(() -> killWhenTold(writing)).get(5, TimeUnit.MINUTES);
        int status = victim.waitFor();
        writer.get();
        reader.get();
        assertThat(status).as(Files.readString(errors)).isIn(0, SIGKILLED);
        return status == SIGKILLED;
    }

    private Void killWhenTold(CountDownLatch writing) throws IOException {
        try (BufferedReader lines = victim.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.equals(Victim.WRITING)) {
                    writing.countDown();
                } else if (line.equals(Victim.NOW)) {
                    victim.toHandle().destroyForcibly();
                }
            }
        } finally {
            writing.countDown();
        }
        return null;
    }

    /** Every run is there once and in full, as one of the two texts gives it, and none goes or shrinks. */
    private Map<Integer, String> read() {
        Map<Integer, String> runs = new HashMap<>();
        for (String row : lake.rows(RUNS)) {
            String[] run = row.split("\\|", 2);
            assertThat(run[1]).as("process " + run[0]).isIn(rowsOf.values());
            assertThat(runs.put(Integer.valueOf(run[0]), run[1])).isNull();
        }
        seen.forEach((pid, before) -> assertThat(runs.get(pid)).isIn(before, rowsOf.get(WHOLE)));
        seen = runs;
        return runs;
    }

    /** Writes the log of a new process, and returns its folder. */
    private Path arrive(String name, String text) {
        write(folder.resolve(name), expected.size() + 1, text);
        return folder.resolve(name);
    }

    private void write(Path in, int pid, String text) {
        Fixtures.write(in.resolve(pid + ".log"), Fixtures.withPid(text, pid));
        expected.put(pid, rowsOf.get(text));
    }
}
