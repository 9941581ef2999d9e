package dev.jitlake.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Victim.Moment;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Lets two processes write to a lake at once, and ends both with SIGKILL at seeded moments, until {@code -Dkills}
 * writers have been killed. This process reads meanwhile. With {@code -Dkills.lakes} each process has a writer in so
 * many lakes, which then share the cost of its start and its signal.
 */
@EnabledIfSystemProperty(named = "kills", matches = "[0-9]+")
class KillIT {
    private static final int SIGKILLED = 128 + 9;

    /** Each round checks its whole lake, so a single lake would take time by the square of the kills. */
    private static final int ROUNDS_PER_LAKE = 6;

    @TempDir
    Path folder;

    private final Random random = new Random(Long.getLong("kills.seed", 6));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Integer> kills = new TreeMap<>();
    private final List<String> java = new ArrayList<>();
    private final List<Process> victims = new ArrayList<>();
    private int killed;

    @AfterEach
    void stop() {
        threads.shutdownNow();
        victims.forEach(Process::destroyForcibly);
    }

    @Test
    void nothingIsLostOrDoubled() throws Exception {
        Map<String, String> rowsOf = ContendedLake.cleanRows(folder);
        archiveTheVictimsClasses(new ContendedLake(folder.resolve("trial"), rowsOf));
        int wanted = Integer.getInteger("kills");
        int rounds = 0;
        int unfinished = 0;
        while (killed < wanted) {
            List<ContendedLake> lakes = new ArrayList<>();
            while (lakes.size() < Integer.getInteger("kills.lakes", 1)) {
                lakes.add(new ContendedLake(folder.resolve("place" + lakes.size()), rowsOf));
            }
            do {
                assertThat(rounds).as("rounds for %d kills", killed).isLessThan(20 + 2 * wanted);
                round(lakes, ContendedLake.Work.values()[rounds % ContendedLake.Work.values().length]);
            } while (++rounds % ROUNDS_PER_LAKE != 0 && killed < wanted);
            for (ContendedLake lake : lakes) {
                unfinished += lake.survivesAVacuum();
            }
            System.out.println(killed + " writers killed by " + 2 * rounds + " signals left " + unfinished + " files");
        }
        System.out.println(kills);
        assertThat(unfinished).isPositive();
    }

    /** Loading classes would be most of a victim's life. Only classes in jars can be archived. */
    private void archiveTheVictimsClasses(ContendedLake lake) throws Exception {
        List<String> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            String jar = entry;
            if (Files.isDirectory(Path.of(entry))) {
                jar = folder.resolve(jars.size() + ".jar").toString();
                ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, "c0f", jar, "-C", entry, ".");
            }
            jars.add(jar);
        }
        Path archive = folder.resolve("victim.jsa");
        java.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        java.addAll(List.of(
                "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx128m", "-Xlog:disable"));
        java.addAll(List.of("-cp", String.join(File.pathSeparator, jars), "-XX:ArchiveClassesAtExit=" + archive));
        List<Path> inputs = lake.prepare(ContendedLake.Work.REPLACE, random).get(0);
        Process trial = start(List.of(writer(lake, Moment.PART_BEGUN, Victim.NEVER, inputs)));
        try (OutputStream go = trial.getOutputStream()) {
            go.write('\n');
        }
        assertThat(trial.inputReader(UTF_8).lines()).containsExactly(Victim.READY, Victim.NOW);
        assertThat(trial.waitFor()).isZero();
        java.set(java.size() - 1, "-XX:SharedArchiveFile=" + archive);
    }

    private void round(List<ContendedLake> lakes, ContendedLake.Work work) throws Exception {
        List<List<String>> writers = List.of(new ArrayList<>(), new ArrayList<>());
        for (ContendedLake lake : lakes) {
            List<List<Path>> inputs = lake.prepare(work, random);
            for (int side = 0; side < 2; side++) {
                Moment moment = Moment.values()[random.nextInt(Moment.values().length)];
                int occurrence = moment.name().endsWith("PUBLISHING") ? 1 : 1 + random.nextInt(5);
                writers.get(side).add(writer(lake, moment, occurrence, inputs.get(side)));
            }
        }
        victims.clear();
        CountDownLatch ready = new CountDownLatch(2);
        List<Future<List<String>>> outcomes = new ArrayList<>();
        for (List<String> ofProcess : writers) {
            Process victim = start(ofProcess);
            outcomes.add(threads.submit(() -> killWhenTold(victim, ready)));
        }
        assertThat(ready.await(5, TimeUnit.MINUTES)).isTrue();
        lakes.get(0).read();
        for (Future<List<String>> outcome : outcomes) {
            // A writer whose rival has left it too little to do never comes to its moment, and does not count.
            for (String moment : outcome.get(5, TimeUnit.MINUTES)) {
                kills.merge(moment, 1, Integer::sum);
                killed++;
            }
        }
        for (ContendedLake lake : lakes) {
            lake.recoversFromTheKills();
        }
    }

    private static String writer(ContendedLake lake, Moment moment, int occurrence, List<Path> inputs) {
        return Stream.concat(Stream.of(lake.location(), moment, occurrence), inputs.stream())
                .map(String::valueOf)
                .collect(Collectors.joining("\n"));
    }

    private Process start(List<String> writers) throws IOException {
        List<String> command = new ArrayList<>(java);
        command.addAll(List.of("-Djava.io.tmpdir=" + folder, Victim.class.getName()));
        command.addAll(writers);
        Process victim = new ProcessBuilder(command).redirectErrorStream(true).start();
        victims.add(victim);
        return victim;
    }

    /** Lets a process write once both are ready to, and returns the moments at which its writers were killed. */
    private static List<String> killWhenTold(Process victim, CountDownLatch ready) throws Exception {
        List<String> moments = new ArrayList<>();
        List<String> complaints = new ArrayList<>();
        try (BufferedReader lines = victim.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.equals(Victim.READY)) {
                    ready.countDown();
                    ready.await();
                    victim.getOutputStream().write('\n');
                    victim.getOutputStream().flush();
                } else if (line.startsWith(Victim.STOPPED)) {
                    moments.add(line.substring(Victim.STOPPED.length()));
                } else if (line.equals(Victim.NOW)) {
                    victim.toHandle().destroyForcibly();
                } else {
                    complaints.add(line);
                }
            }
        } finally {
            ready.countDown();
        }
        assertThat(complaints).isEmpty();
        assertThat(victim.waitFor()).isEqualTo(SIGKILLED);
        return moments;
    }
}
