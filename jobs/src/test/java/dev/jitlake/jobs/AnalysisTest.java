package dev.jitlake.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.jobs.duckdb.DuckDbEngine;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Table;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine, the selection of runs and users' own jobs, on synthetic lakes. */
class AnalysisTest {
    @TempDir
    Path folder;

    private SyntheticLake threeRuns(Path at) {
        SyntheticLake lake = new SyntheticLake(at);
        lake.run("a").labels.putAll(Map.of("os", "linux", "note", "it's \"x\"; --"));
        lake.compile("A::a");
        lake.decide(Outcome.REFUSED, "B::<init>", 40, "too big");
        lake.run("b").labels.put("os", "mac");
        lake.compile("A::a");
        lake.commit();
        lake.run("c").labels.put("os", "aix");
        lake.compile("C::c");
        return lake;
    }

    private static List<String> query(Analysis analysis, String sql) {
        return cells(analysis.sql(sql));
    }

    @Test
    void everyTableHasItsDeclaredColumnsWithOrWithoutParts() {
        try (Analysis analysis = threeRuns(folder).open()) {
            for (Table table : Table.values()) {
                assertThat(analysis.sql("SELECT * FROM " + table.sqlName()).columns())
                        .isEqualTo(table.columns().stream().map(Column::name).toList());
            }
            assertThat(query(analysis, "SHOW TABLES")).contains("iterations", "reasons", "inlines_named");
            assertThat(query(analysis, "SELECT root, caller, callee, compiler, labels['os'] FROM INLINES_NAMED"))
                    .containsExactly("A::a|A::a|B::<init>|c2|linux");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"it's a \"lake\"", "l[a]ke", "l*", "l?ke", "{a,b}", "run_id=x/tier=9", "back\\slash"})
    void aLakeAtAnOddPathReadsOnlyItsOwnLiveFiles(String name) throws IOException {
        Lake lake = threeRuns(folder.resolve(name)).commit();
        // A copy that the name would match as a glob, and a file that no commit added.
        for (Part part : lake.snapshot().parts(Table.COMPILATIONS)) {
            Files.createDirectories(folder.resolve("lake/compilations"));
            Files.copy(Path.of(lake.location(part)), folder.resolve("lake").resolve(part.path()));
        }
        Files.writeString(folder.resolve(name).resolve("compilations/orphan.parquet"), "cut short");

        try (Analysis analysis = Analysis.open(lake, Selection.ALL)) {
            assertThat(query(analysis, "SELECT run_id, tier FROM compilations ORDER BY 1"))
                    .containsExactly("a|4", "b|4", "c|4");
        }
    }

    @Test
    void aColumnThatOlderPartsLackIsNull() throws IOException {
        Lake lake = threeRuns(folder).commit();
        Files.createDirectories(folder.resolve("deopts"));
        try (Analysis analysis = Analysis.open(lake, Selection.ALL)) {
            analysis.writeParquet(
                    analysis.sql("SELECT 'old' AS run_id, 7 AS compile_id"), folder.resolve("old.parquet"));
        }
        byte[] bytes = Files.readAllBytes(folder.resolve("old.parquet"));
        String checksum = HexFormat.of().toHexDigits(Hashing.xxh3_64().hashBytesToLong(bytes));
        List<Part> old = List.of(
                new Part("old.parquet", Table.COMPILATIONS, 1, bytes.length, checksum, List.of("old")),
                new Part("deopts/../old.parquet", Table.DEOPTS, 1, bytes.length, checksum, List.of("old")));
        lake.tryCommit(lake.snapshot(), new Commit("test", Instant.EPOCH, old, List.of()));

        try (Analysis analysis = Analysis.open(lake, Selection.ALL)) {
            assertThat(query(analysis, "SELECT compile_id, tier FROM compilations WHERE run_id > 'b' ORDER BY 1"))
                    .containsExactly("1|4", "7|null");
            assertThat(query(analysis, "SELECT compile_id, reason FROM deopts")).containsExactly("7|null");
        }
    }

    @Test
    void aFlippedBitAnywhereInAPartFailsOnlyTheQueriesOfItsTableAndNamesTheFile() throws IOException {
        Lake lake = threeRuns(folder).commit();
        Path part = Path.of(lake.location(lake.snapshot().parts(Table.INLINES).get(0)));
        byte[] sound = Files.readAllBytes(part);
        String sum = "SELECT sum(callee_bytes) FROM inlines";
        try (Analysis analysis = Analysis.open(lake, Selection.ALL)) {
            for (int at = 0; at < sound.length; at += 41) {
                byte[] damaged = sound.clone();
                damaged[at] ^= 1;
                Files.write(part, damaged);
                assertThatThrownBy(() -> query(analysis, sum)).hasMessageStartingWith(part + ": the file is damaged");
            }
            assertThat(query(analysis, "SELECT count(*) FROM runs")).containsExactly("3");
            Files.write(part, sound);
            assertThat(query(analysis, sum)).containsExactly("40");
        }
    }

    @Test
    void anAnalysisKeepsItsSnapshot() {
        SyntheticLake lake = threeRuns(folder);
        try (Analysis analysis = lake.open()) {
            lake.run("later");
            lake.commit();
            assertThat(query(analysis, "SELECT count(*) FROM runs")).containsExactly("3");
        }
    }

    @Test
    void selectorsNarrowEveryTable() {
        SyntheticLake lake = threeRuns(folder);
        String runs = "SELECT run_id FROM compilations_named ORDER BY 1";
        try (Analysis either = lake.open("os=mac", "os=aix", "runtime=hotspot");
                Analysis quoted = lake.open("note=it's \"x\"; --")) {
            assertThat(query(either, runs)).containsExactly("b", "c");
            assertThat(query(either, "SELECT count(*) FROM inlines")).containsExactly("0");
            assertThat(query(quoted, runs)).containsExactly("a");
        }
    }

    @Test
    void aSelectorThatMatchesNothingListsWhatExists() {
        SyntheticLake lake = threeRuns(folder);
        assertThatThrownBy(() -> lake.open("os=mac", "os=dos"))
                .isInstanceOf(UsageException.class)
                .hasMessage("no run has os=dos; the values of os are: aix, linux, mac");
        assertThatThrownBy(() -> lake.open("arch=x")).hasMessageContaining("note, os, release, run_id, runtime");
        assertThatThrownBy(() -> lake.open("os=mac", "run_id=a")).hasMessageContaining("no run has all of");
        assertThatThrownBy(() -> lake.open("os")).hasMessageContaining("KEY=VALUE");
    }

    @Test
    void aMissingLakeIsAnErrorAndIsNotCreated() {
        Path absent = folder.resolve("absent");
        assertThatThrownBy(() -> Analysis.open(Lake.at(absent), Selection.ALL))
                .hasMessageContaining("there is no lake at " + absent);
        assertThat(absent).doesNotExist();
    }

    @Test
    void errorsCarryDuckDbsMessage() {
        try (Analysis analysis = threeRuns(folder).open()) {
            assertThatThrownBy(() -> query(analysis, "SELECT * FROM inline"))
                    .isInstanceOf(JitlakeException.class)
                    .hasMessageStartingWith("Catalog Error")
                    .hasMessageContaining("did you mean inlines?");
            assertThatThrownBy(() -> query(analysis, "SELECT cast(run_id AS INT) FROM runs"))
                    .hasMessageStartingWith("Conversion Error");
        }
    }

    @Test
    void theEngineIsOfflineAndInUtc() {
        try (Analysis analysis = threeRuns(folder).open()) {
            assertThat(query(
                            analysis,
                            "SELECT current_setting('autoinstall_known_extensions') a,"
                                    + " current_setting('autoload_known_extensions') b, current_setting('TimeZone') c,"
                                    + " TIMESTAMPTZ '2026-01-02 03:04:05+01' d"))
                    .containsExactly("false|false|UTC|2026-01-02T02:04:05Z");
        }
    }

    @Test
    void workPastTheMemoryLimitSpillsToAFolderThatIsRemoved() {
        Lake lake = threeRuns(folder).commit();
        Path spill;
        try (Analysis analysis = Analysis.open(lake, lake.snapshot(), Selection.ALL, () -> new DuckDbEngine("40MB"))) {
            spill = Path.of(
                    query(analysis, "SELECT current_setting('temp_directory')").get(0));
            query(analysis, "CREATE TEMP TABLE big AS SELECT hash(i) AS h FROM range(8000000) t(i)");
            assertThat(spill).isNotEmptyDirectory();
        }
        assertThat(spill).doesNotExist();
    }

    @Test
    void aUsersJobBindsItsParametersAndLeavesStringsAndCommentsAlone() throws IOException {
        Path file = Files.writeString(
                folder.resolve("mine.sql"),
                String.join(
                        "\r\n",
                        "\uFEFF-- question: Mine, isn't it?",
                        "-- param: name = A::a -- A method.",
                        "-- param: top count",
                        "SELECT :name AS given, ':name' AS text, count(*)::INT + :top AS n -- :top?",
                        "FROM compilations_named WHERE method = :name; -- the end"));
        try (Analysis analysis = threeRuns(folder).open()) {
            String job = file.toString();
            assertThat(Jobs.find(job).question()).isEqualTo("Mine, isn't it?");
            assertThat(cells(analysis.run(Jobs.find(job), Map.of("top", "10")))).containsExactly("A::a|:name|12");
            assertThat(cells(analysis.run(Jobs.find(job), Map.of("top", "0", "name", "' OR 1=1 --"))))
                    .containsExactly("' OR 1=1 --|:name|0");
            assertThat(analysis.writeParquet(
                            analysis.run(Jobs.find(job), Map.of("top", "1")), folder.resolve("out.parquet")))
                    .isOne();

            assertThatThrownBy(() -> analysis.run(Jobs.find(job), Map.of())).hasMessageContaining("needs --param top=");
            assertThatThrownBy(() -> analysis.run(Jobs.find(job), Map.of("top", "-1")))
                    .hasMessageContaining("0 or more");
            assertThatThrownBy(() -> analysis.run(Jobs.find(job), Map.of("tpo", "1")))
                    .hasMessageContaining("did you mean top?");
            assertThatThrownBy(() -> analysis.run(Jobs.find("nothing"), Map.of()))
                    .hasMessageContaining("size-vs-time");
        }
    }

    @Test
    void parquetKeepsEveryDigitOfASum() {
        Path file = folder.resolve("sum.parquet");
        try (Analysis analysis = threeRuns(folder).open()) {
            analysis.writeParquet(analysis.sql("SELECT sum(9007199254740993) AS total"), file);
            assertThat(query(analysis, "SELECT total FROM '" + file + "'")).containsExactly("9007199254740993");
        }
    }
}
