package dev.jitlake.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.parquet.PartOutput;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.lake.upkeep.Compaction;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.DeoptRow;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rows here are synthetic. DuckDB is the independent reader. */
class LakeTest {
    @TempDir
    Path folder;

    @Test
    void duckDbReadsEveryColumnTypeAsWritten() throws SQLException {
        Lake lake = Lake.at(folder);
        RunRow run = new RunRow(RunKind.PROCESS, "hotspot", Map.of("os", "größe \"x\"", "a", "b"), Map.of());
        run.pid = 7L;
        run.startedAt = Instant.parse("2026-01-02T03:04:05.678Z");
        Part part = write(lake, "r1", run);

        assertThat(query("SELECT run_id, kind, runtime_version, pid, epoch_ms(started_at), labels['os'],"
                        + " cardinality(flags), complete FROM '" + lake.location(part) + "'"))
                .containsExactly("r1|process|null|7|1767323045678|größe \"x\"|0|true");
    }

    @Test
    void aRewriteKeepsTheWantedRowsAcrossPagesAndRowGroups() throws SQLException {
        Lake lake = Lake.at(folder);
        Part part;
        try (PartWriter writer = lake.newPart(Table.DEOPTS)) {
            for (int i = 0; i < 600_000; i++) {
                DeoptRow row = new DeoptRow(i);
                row.methodId = i % 3 == 0 ? null : i * 0x9E3779B97F4A7C15L;
                row.reason = i % 5 == 0 ? null : "reason " + i % 1000;
                writer.add(i % 2 == 0 ? "even" : "odd", row);
            }
            part = writer.finish();
        }
        Part kept = lake.rewrite(part, row -> "odd".equals(row.runId()));

        assertThat(kept.runs()).containsExactly("odd");
        String summary = "SELECT count(*), sum(compile_id), count(method_id), count(reason),"
                + " bit_xor(hash(compile_id, method_id, reason)) FROM '";
        assertThat(query(summary + lake.location(kept) + "'"))
                .isEqualTo(query(summary + lake.location(part) + "' WHERE run_id = 'odd'"))
                .singleElement()
                .asString()
                .startsWith("300000|90000000000|200000|240000|");
    }

    /** The sizes lie around those at which codes gain a byte, and DuckDB computes the expected values itself. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 255, 256, 257, 9_000, 65_536, 65_537})
    void aColumnReadsBackWithAnyNumberOfDistinctValues(int distinct) throws SQLException {
        Lake lake = Lake.at(folder);
        int rows = 3 * distinct + 5;
        Part part;
        try (PartWriter writer = lake.newPart(Table.DEOPTS)) {
            for (int i = 0; i < rows; i++) {
                DeoptRow row = new DeoptRow(i);
                row.callOffset = i % 7 == 3 ? null : i % distinct - 1;
                row.reason = "r" + i % distinct;
                writer.add("run", row);
            }
            part = writer.finish();
        }

        assertThat(query("SELECT count(*), count(action) FROM read_parquet('" + lake.location(part)
                        + "', file_row_number = true) WHERE compile_id = file_row_number"
                        + " AND reason = 'r' || (compile_id % " + distinct + ") AND call_offset IS NOT DISTINCT FROM"
                        + " CASE WHEN compile_id % 7 <> 3 THEN compile_id % " + distinct + " - 1 END"))
                .containsExactly(rows + "|0");
    }

    /** The counts lie around a block of deltas, and the steps grow from one byte to those that overflow. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 1_024, 1_025, 1_026, 12_000})
    void deltasOfAnyWidthReadBack(int count) throws SQLException {
        Lake lake = Lake.at(folder);
        Random random = new Random(count);
        List<String> expected = new ArrayList<>();
        CompilationRow[] rows = new CompilationRow[count];
        for (int i = 0; i < count; i++) {
            int bits = Math.min(Long.SIZE, 1 + i / 160);
            long value = random.nextLong() >> (Long.SIZE - bits);
            rows[i] = new CompilationRow((int) value, i);
            rows[i].startedNs = i % 7 == 1 ? null : value;
            rows[i].isOsr = value % 3 == 0;
            expected.add((int) value + "|" + rows[i].startedNs + "|" + rows[i].isOsr);
        }
        Part part = write(lake, "run", rows);

        for (Part each : List.of(part, lake.rewrite(part, row -> true))) {
            assertThat(query("SELECT compile_id, started_ns, is_osr FROM '" + lake.location(each) + "'"))
                    .isEqualTo(expected);
        }
    }

    @Test
    void statisticsBoundTheValuesOfEachEncoding() throws SQLException {
        Lake lake = Lake.at(folder);
        InlineRow first = new InlineRow(Outcome.REFUSED);
        first.ordinal = 9;
        first.siteId = -5;
        first.depth = 20_000;
        first.treeExact = true;
        InlineRow second = new InlineRow(Outcome.CALLED);
        second.ordinal = 2;
        second.siteId = 7;
        second.siteExact = true;
        second.treeExact = true;
        Part part = write(lake, "run", first, second);

        assertThat(query("SELECT path_in_schema, stats_min_value, stats_max_value, stats_null_count"
                        + " FROM parquet_metadata('" + lake.location(part) + "')"))
                .contains(
                        "ordinal|2|9|0",
                        "site_id|-5|7|0",
                        "depth|20000|20000|1",
                        "outcome|called|refused|0",
                        "site_exact|false|true|0",
                        "tree_exact|true|true|0",
                        "reason|null|null|2");
    }

    /** "Aa" and "BB" have one hash code, and the gaps leave each block of rows another number of values. */
    @Test
    void textsOfOneHashAndBooleansAmongNullsReadBack() throws SQLException {
        Lake lake = Lake.at(folder);
        Random random = new Random(19);
        List<String> expected = new ArrayList<>();
        InlineRow[] rows = new InlineRow[1000];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new InlineRow(Outcome.REFUSED);
            rows[i].reason = random.nextInt(4) == 0
                    ? null
                    : (random.nextBoolean() ? "Aa" : "BB") + (random.nextBoolean() ? "Aa" : "BB");
            rows[i].isGuarded = random.nextInt(3) == 0 ? null : random.nextBoolean();
            expected.add(rows[i].reason + "|" + rows[i].isGuarded);
        }

        Part part = write(lake, "run", rows);

        assertThat(query("SELECT reason, is_guarded FROM '" + lake.location(part) + "'"))
                .isEqualTo(expected);
    }

    @Test
    void mapsSurviveARewrite() {
        Lake lake = Lake.at(folder);
        Part part = write(
                lake,
                "r",
                new RunRow(RunKind.PROCESS, null, Map.of(), Map.of("A", "1")),
                new RunRow(RunKind.PROCESS, null, Map.of("k", "v", "l", "w"), Map.of()));
        List<String> read = new ArrayList<>();
        lake.read(lake.rewrite(part, row -> true), row -> read.add(row.textMap("labels") + " " + row.textMap("flags")));

        assertThat(read).containsExactly("{} {A=1}", "{k=v, l=w} {}");
    }

    @Test
    void columnsThatAPartIsTooOldForStayNullThroughRewrites() throws IOException, SQLException {
        Lake lake = Lake.at(folder);
        Path file = Files.createDirectories(folder.resolve("runs")).resolve("old.parquet");
        query("COPY (SELECT 'old' AS run_id, 7::BIGINT AS pid) TO '" + file + "' (COMPRESSION zstd, RETURN_FILES)");
        PartOutput bytes = new PartOutput(OutputStream.nullOutputStream());
        Files.copy(file, bytes);
        Part old = new Part("runs/old.parquet", Table.RUNS, 1, bytes.getPos(), bytes.checksum(), List.of("old"));
        lake.tryCommit(lake.snapshot(), commit(old));
        lake.tryCommit(
                lake.snapshot(),
                commit(write(lake, "new", new RunRow(RunKind.PROCESS, null, Map.of("k", "v"), Map.of()))));

        Compaction.run(lake);
        Part twice = lake.rewrite(lake.snapshot().parts().get(0), row -> true);

        assertThat(query("SELECT run_id, pid, complete, reader_version, labels, flags FROM '" + lake.location(twice)
                        + "'"))
                .containsExactly("old|7|null|null|null|null", "new|null|true|0|{k=v}|{}");
    }

    @Test
    void oneOfTwoWritersTakesACommitNumber() {
        Lake lake = Lake.at(folder);
        Snapshot base = lake.snapshot();
        Part first = write(lake, "a", new CounterRow("n", null, 1));
        Part second = write(lake, "b", new CounterRow("n", null, 2));

        assertThat(lake.tryCommit(base, commit(first))).isTrue();
        assertThat(lake.tryCommit(base, commit(second))).isFalse();
        assertThat(lake.snapshot()).isEqualTo(new Snapshot(1, List.of(first), Map.of(), 0));

        assertThat(lake.tryCommit(lake.snapshot(), commit(second, first.path())))
                .isTrue();
        assertThat(lake.snapshot()).isEqualTo(new Snapshot(2, List.of(second), Map.of(), 0));
    }

    @Test
    void anUnfinishedPartLeavesNoFile() {
        try (PartWriter writer = Lake.at(folder).newPart(Table.COUNTERS)) {
            writer.add("r", new CounterRow("n", null, 1));
        }
        assertThat(folder.resolve("delta/counters")).isEmptyDirectory();
    }

    @Test
    void aNewerFormatADamagedCommitAndAGapAreRefusedByName() throws IOException {
        Path log = Files.createDirectories(folder.resolve("_log"));
        Lake lake = Lake.at(folder);

        Files.writeString(log.resolve("00000002.json"), "{}");
        assertThatThrownBy(lake::snapshot).hasMessageContaining("00000001.json: the commit is missing");
        Files.writeString(log.resolve("00000001.json"), "{\"format\": 99}");
        assertThatThrownBy(lake::snapshot).hasMessageContaining("00000001.json: the lake has format 99");
        Files.writeString(log.resolve("00000001.json"), "{\"format\": 1, \"ad");
        assertThatThrownBy(lake::snapshot).hasMessageContaining("00000001.json: the commit is damaged");
    }

    private static Commit commit(Part add, String... remove) {
        return new Commit("test", Instant.EPOCH, List.of(add), List.of(remove));
    }

    private static Part write(Lake lake, String runId, Row... rows) {
        try (PartWriter writer = lake.newPart(Table.of(rows[0]))) {
            for (Row row : rows) {
                writer.add(runId, row);
            }
            return writer.finish();
        }
    }

    static List<String> query(String sql) throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("autoload_known_extensions", "false");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    cells.add(String.valueOf(result.getObject(i)));
                }
                rows.add(String.join("|", cells));
            }
            return rows;
        }
    }
}
