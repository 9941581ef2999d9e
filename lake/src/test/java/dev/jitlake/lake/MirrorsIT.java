package dev.jitlake.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.lake.upkeep.Compaction;
import dev.jitlake.lake.upkeep.Vacuum;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What DuckDB finds in a table's folder and through its Delta log, on synthetic rows. */
class MirrorsIT {
    private static final String FILES_OF_DELTA_LOG = """
            WITH actions AS (FROM read_json('%s/_delta_log/*.json', filename = true,
                columns = {add: 'STRUCT(path VARCHAR)', remove: 'STRUCT(path VARCHAR)'}))
            SELECT coalesce(add.path, remove.path) AS path FROM actions WHERE path IS NOT NULL
            GROUP BY 1 HAVING arg_max(add IS NOT NULL, filename)""";

    @TempDir
    Path temp;

    private final List<String> warnings = new ArrayList<>();
    private Path folder;
    private Lake lake;

    @BeforeEach
    void open() {
        open(temp.resolve("lake"));
    }

    private void open(Path at) {
        folder = at;
        lake = Lake.at(at).withWarnings(warnings::add);
    }

    @AfterEach
    void nothingWarned() {
        assertThat(warnings).isEmpty();
    }

    private Commit change(boolean replaces, String... runs) {
        List<Part> parts = new ArrayList<>();
        for (String run : runs) {
            try (PartWriter writer = lake.newPart(Table.COUNTERS)) {
                writer.add(run, new CounterRow("n", null, 1));
                parts.add(writer.finish());
            }
        }
        List<Part> old = replaces ? lake.snapshot().parts() : List.of();
        return new Commit(
                "test", Instant.now(), parts, old.stream().map(Part::path).toList());
    }

    private void append(String... runs) {
        lake.tryCommit(lake.snapshot(), change(false, runs));
    }

    private void replace(String... runs) {
        lake.tryCommit(lake.snapshot(), change(true, runs));
    }

    private static List<String> throughDeltaLog(Path table) throws SQLException {
        assertThat(table.resolve("_delta_log/00000000000000000000.json"))
                .content()
                .contains("protocol", "metaData");
        List<String> files = LakeTest.query(FILES_OF_DELTA_LOG.formatted(table)).stream()
                .map(name -> "'" + table.resolve(name) + "'")
                .toList();
        return files.isEmpty() ? files : LakeTest.query("SELECT run_id FROM read_parquet(" + files + ")");
    }

    private void othersRead(String... runs) throws SQLException {
        assertThat(LakeTest.query("SELECT run_id FROM read_parquet('" + folder + "/counters/**/*')"))
                .containsExactlyInAnyOrder(runs);
        assertThat(throughDeltaLog(folder.resolve("delta/counters"))).containsExactlyInAnyOrder(runs);
    }

    private static List<String> runsOf(Lake lake) {
        List<String> runs = new ArrayList<>();
        lake.snapshot().parts().forEach(part -> lake.read(part, row -> runs.add(row.runId())));
        return runs;
    }

    /** As {@code cp -r} does, which makes two files of a part and its link. */
    private Path copyOfTheLake(String name) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                Files.copy(file, temp.resolve(name).resolve(folder.relativize(file)));
            }
        }
        return temp.resolve(name);
    }

    @Test
    void theyFollowEveryCommitWhileEarlierSnapshotsStayReadable() throws SQLException {
        append("a", "b");
        String beingRead = lake.location(lake.snapshot().parts().get(0));
        change(false, "uncommitted");
        othersRead("a", "b");
        Compaction.run(lake);
        othersRead("a", "b");
        replace();
        othersRead();
        append("c");
        othersRead("c");

        assertThat(LakeTest.query("SELECT run_id FROM '" + beingRead + "'")).containsExactly("a");
        assertThat(runsOf(lake.asOf("1"))).containsExactly("a", "b");
        assertThat(LakeTest.query("SELECT count(callee_id) FROM '" + folder + "/inlines/*.parquet'"))
                .containsExactly("0");
        Vacuum.run(lake, Duration.ZERO, false);
        othersRead("c");
    }

    @Test
    void theyCatchUpWithCommitsWhoseWriterGotNoFurther() throws SQLException {
        append("a");
        lake.log().tryAppend(lake.snapshot(), change(true, "b"));
        lake.log().tryAppend(lake.snapshot(), change(false, "c"));
        othersRead("a");

        open(folder);
        lake.mend();

        othersRead("b", "c");
    }

    @Test
    void aWriterThatIsOvertakenWhileItLinksLeavesTheLatestRows() throws SQLException {
        append("a");
        Lake slow = new Lake(new AlteredStorage(folder) {
            @Override
            public boolean hasLinks() {
                return true;
            }

            @Override
            public void link(String existing, String path) throws IOException {
                if (lake.snapshot().version() == 2) {
                    replace("c");
                }
                disk.link(existing, path);
            }
        });

        slow.tryCommit(lake.snapshot(), change(true, "b"));

        othersRead("c");
    }

    @Test
    void anUnsoundDeltaLogIsWrittenAnew() throws IOException, SQLException {
        Path log = folder.resolve("delta/counters/_delta_log");
        append("a");
        replace("b");
        Files.writeString(log.resolve("00000000000000000001.json"), "");
        lake.mend();
        othersRead("b");

        replace("c");
        Files.delete(log.resolve("00000000000000000000.json"));
        lake.mend();
        othersRead("c");

        replace("d");
        append("e");
        Files.writeString(log.resolve("00000000000000000001.json"), "");
        lake.mirrors().problems();
        othersRead("d", "e");

        Files.delete(folder.resolve("_log/00000005.json")); // As when the log comes from an earlier backup.
        lake.mend();
        othersRead("d");
    }

    @Test
    void aMovedOrCopiedLakeGoesOnAndAVacuumLinksItAgain() throws IOException, SQLException {
        append("a");
        replace("b");
        open(Files.move(folder, temp.resolve("moved")));
        append("c");
        othersRead("b", "c");
        open(copyOfTheLake("copy"));
        othersRead("b", "c");
        Part first = lake.snapshot().parts().get(0);
        Part second = lake.snapshot().parts().get(1);
        Files.writeString(folder.resolve(first.path()), "damaged");
        assertThat(lake.mirrors().problems()).singleElement().asString().contains(first.path(), "is damaged");
        Files.writeString(Path.of(lake.location(second)), "damaged");

        Vacuum.run(lake, Vacuum.DEFAULT_GRACE, false);

        othersRead("b", "c");
        assertThat(runsOf(lake.asOf("1"))).containsExactly("a");
        for (Part part : List.of(first, second)) {
            assertThat(Files.isSameFile(folder.resolve(part.path()), Path.of(lake.location(part))))
                    .isTrue();
        }
    }

    @Test
    void aLakeGoesToAStoreWithoutLinksAndComesBack() throws IOException, SQLException {
        append("a");
        replace("b");
        folder = copyOfTheLake("remote");
        lake = new Lake(new AlteredStorage(folder)).withWarnings(warnings::add);
        append("c");
        assertThat(throughDeltaLog(folder.resolve("counters"))).containsExactlyInAnyOrder("b", "c");
        assertThat(folder.resolve("delta/counters/_delta_log")).isEmptyDirectory();
        replace("d");
        assertThat(throughDeltaLog(folder.resolve("counters"))).containsExactly("d");
        assertThat(runsOf(lake.asOf("1"))).containsExactly("a");

        open(copyOfTheLake("back"));
        lake.mend();

        othersRead("d");
        assertThat(runsOf(lake.asOf("3"))).containsExactly("b", "c");
    }

    @Test
    void aReaderThatChecksNothingStillNoticesAFlippedBitInAPagesData() throws IOException, SQLException {
        Random random = new Random(1);
        Path file;
        try (PartWriter writer = lake.newPart(Table.COUNTERS)) {
            for (int row = 0; row < 500; row++) {
                writer.add("a", new CounterRow("n", null, random.nextInt()));
            }
            file = Path.of(lake.location(writer.finish()));
        }
        int middle = Integer.parseInt(LakeTest.query("SELECT coalesce(dictionary_page_offset, data_page_offset)"
                        + " + total_compressed_size // 2 FROM parquet_metadata('" + file
                        + "') WHERE path_in_schema = 'value'")
                .get(0));
        byte[] sound = Files.readAllBytes(file);
        for (int at = middle; at < middle + 5; at++) {
            byte[] damaged = sound.clone();
            damaged[at] ^= 1;
            Files.write(file, damaged);
            assertThatThrownBy(() -> LakeTest.query("SELECT sum(value) FROM '" + file + "'"))
                    .isInstanceOf(SQLException.class);
        }
    }
}
