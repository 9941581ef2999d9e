package dev.jitlake.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.upkeep.Vacuum;
import dev.jitlake.lake.upkeep.Verification;
import dev.jitlake.schemas.Table;
import dev.jitlake.schemas.TemporaryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.assertj.core.api.Assertions;

/** A lake of {@link KillIT}, and what it must hold. The traces are one real log under many process ids, whole or cut. */
final class ContendedLake {
    private static final String WHOLE = Fixtures.text("c1only-17.log");
    private static final String HALF = WHOLE.substring(0, WHOLE.length() / 2);

    /** For each run: its process id, then what it has in each table. */
    private static final String RUNS = """
            SELECT pid, complete, c.ok, c.digest, i.digest, m.digest, f.n FROM runs
            FULL JOIN (SELECT run_id, count(*) FILTER (status = 'ok') ok, sum(hash(compile_id, method_id)) digest
                FROM compilations GROUP BY 1) c USING (run_id)
            FULL JOIN (SELECT run_id, sum(hash(compile_id, ordinal, outcome)) digest FROM inlines GROUP BY 1) i USING (run_id)
            FULL JOIN (SELECT run_id, sum(hash(method_id)) digest FROM methods GROUP BY 1) m USING (run_id)
            FULL JOIN (SELECT run_id, count(*) n FROM files GROUP BY 1) f USING (run_id)""";

    enum Work {
        INGEST,
        REPLACE,
        COMPACT
    }

    private final Path place;
    private final TestLake lake;
    private final Map<String, String> rowsOf;

    /** By process id: the rows that the lake must have in the end, and those that the reader saw last. */
    private final Map<Integer, String> expected = new HashMap<>();

    private Map<Integer, String> seen = Map.of();
    private Path shared;
    private Path own;

    /** @param rowsOf from {@link #cleanRows} */
    ContendedLake(Path place, Map<String, String> rowsOf) throws IOException {
        this.place = place;
        this.rowsOf = rowsOf;
        TemporaryFiles.delete(place);
        lake = new TestLake(place.resolve("lake"));
        lake.ingest(arrive("first", WHOLE));
    }

    /** What a clean ingest makes of each text. */
    static Map<String, String> cleanRows(Path folder) {
        Map<String, String> rowsOf = new HashMap<>();
        for (String text : List.of(WHOLE, HALF)) {
            TestLake clean = new TestLake(folder.resolve("clean" + text.length()));
            clean.ingest(Fixtures.write(folder.resolve(text.length() + ".log"), text));
            rowsOf.put(text, clean.row(RUNS).split("\\|", 2)[1]);
        }
        assertThat(rowsOf.get(WHOLE)).startsWith("true|79|");
        assertThat(rowsOf.get(HALF)).startsWith("false|");
        return rowsOf;
    }

    String location() {
        return lake.lake.location();
    }

    /** Lets traces arrive, and returns what each of the two writers is to ingest; nothing stands for a compaction. */
    List<List<Path>> prepare(Work work, Random random) {
        String name = "shared" + expected.size();
        shared = arrive(name, WHOLE);
        if (work == Work.REPLACE) {
            arrive(name, HALF);
            int growing = expected.size();
            lake.ingest(IngestOptions.defaults().withThreads(1), shared); // One part, which the victim must rewrite.
            write(shared, growing, WHOLE);
        } else if (work == Work.COMPACT) {
            lake.ingest(shared);
        }
        own = arrive("own" + expected.size(), WHOLE);
        List<List<Path>> rivals = List.of(List.of(own), List.of(own), List.of(own, shared), List.of());
        return List.of(work == Work.COMPACT ? List.of() : List.of(shared), rivals.get(random.nextInt(rivals.size())));
    }

    /** The next command mends what other tools read, and one more ingest leaves every run exactly once. */
    void recoversFromTheKills() throws IOException {
        Lake.at(place.resolve("lake")).withWarnings(Assertions::fail).mend();
        otherToolsFindTheLiveParts();
        assertThat(Verification.of(lake.lake).problems()).isEmpty();
        lake.ingest(own, shared);
        assertThat(read()).isEqualTo(expected);
        otherToolsFindTheLiveParts();
    }

    /** Returns how many unfinished files there were. */
    int survivesAVacuum() {
        int unfinished = Vacuum.run(lake.lake, Duration.ZERO, false).unfinished();
        assertThat(Verification.of(lake.lake).problems()).isEmpty();
        assertThat(read()).isEqualTo(expected);
        return unfinished;
    }

    private void otherToolsFindTheLiveParts() throws IOException {
        Snapshot snapshot = lake.lake.snapshot();
        for (Table table : List.of(Table.FILES, Table.RUNS, Table.METHODS, Table.COMPILATIONS, Table.INLINES)) {
            List<String> live = snapshot.parts(table).stream()
                    .map(part -> Path.of(part.path()).getFileName().toString())
                    .toList();
            assertThat(place.resolve("lake/" + table.sqlName()).toFile().list())
                    .containsExactlyInAnyOrderElementsOf(live);
            assertThat(filesOfDeltaLog(place.resolve("lake/delta/" + table.sqlName() + "/_delta_log")))
                    .containsExactlyInAnyOrderElementsOf(live);
        }
    }

    private static List<String> filesOfDeltaLog(Path log) throws IOException {
        List<String> files = new ArrayList<>();
        IntFunction<Path> version = number -> log.resolve(String.format(Locale.ROOT, "%020d.json", number));
        for (int number = 0; Files.exists(version.apply(number)); number++) {
            for (String line : Files.readAllLines(version.apply(number))) {
                JsonObject action = JsonParser.parseString(line).getAsJsonObject();
                if (action.has("add")) {
                    files.add(action.getAsJsonObject("add").get("path").getAsString());
                } else if (action.has("remove")) {
                    files.remove(action.getAsJsonObject("remove").get("path").getAsString());
                }
            }
        }
        return files;
    }

    /** Every run is there once and in full, as one of the two texts gives it, and none goes or shrinks. */
    Map<Integer, String> read() {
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
        write(place.resolve(name), expected.size() + 1, text);
        return place.resolve(name);
    }

    private void write(Path in, int pid, String text) {
        Fixtures.write(in.resolve(pid + ".log"), Fixtures.withPid(text, pid));
        expected.put(pid, rowsOf.get(text));
    }
}
