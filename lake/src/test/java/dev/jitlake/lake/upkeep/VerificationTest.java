package dev.jitlake.lake.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Selectors;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.FileRow;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test damages a sound, synthetic lake of one run. */
class VerificationTest {
    private static final RunRow RUN = new RunRow(RunKind.PROCESS, null, Map.of(), Map.of());

    @TempDir
    Path folder;

    private Lake lake;

    @BeforeEach
    void oneRun() {
        lake = Lake.at(folder);
        add(
                "r",
                RUN,
                new FileRow("/a.log", null),
                new MethodRow(7, Identity.EXACT, "m", "A::m", "m"),
                new CompilationRow(1, 7),
                inline(1, 7));
        assertThat(problems()).isEmpty();
    }

    private static InlineRow inline(int compilation, long callee) {
        InlineRow row = new InlineRow(Outcome.INLINED);
        row.compileId = compilation;
        row.ordinal = 1;
        row.calleeId = callee;
        return row;
    }

    private void add(String run, Row... rows) {
        List<Part> parts = new ArrayList<>();
        for (Row row : rows) {
            try (PartWriter writer = lake.newPart(Table.of(row))) {
                writer.add(run, row);
                parts.add(writer.finish());
            }
        }
        lake.tryCommit(lake.snapshot(), new Commit("test", Instant.EPOCH, parts, List.of()));
    }

    private List<String> problems() {
        return Verification.of(lake).problems();
    }

    private Path fileOf(Table table) {
        return Path.of(lake.location(lake.snapshot().parts(table).get(0)));
    }

    @Test
    void aFlippedBitAnywhereInAFile() throws IOException {
        Path file = fileOf(Table.METHODS);
        byte[] sound = Files.readAllBytes(file);
        for (int at = 0; at < sound.length; at += 97) {
            byte[] damaged = sound.clone();
            damaged[at] ^= 4;
            Files.write(file, damaged);
            assertThat(problems()).singleElement().asString().startsWith(file + ": the file is damaged: its checksum");
        }
    }

    @Test
    void aShortFileAndAMissingOne() throws IOException {
        Path cut = fileOf(Table.METHODS);
        Path gone = fileOf(Table.INLINES);
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 10));
        Files.delete(gone);
        Files.delete(folder.resolve("inlines").resolve(gone.getFileName()));

        assertThat(problems())
                .satisfiesExactly(
                        first -> assertThat(first).startsWith(cut + ": the file is damaged: it has 10 bytes"),
                        second -> assertThat(second).isEqualTo(gone + ": cannot read it: no such file or folder"));
    }

    @Test
    void aFileThatOnlyATagNeeds() throws IOException {
        Path file = fileOf(Table.INLINES);
        Tags.add(lake, "paper", null);
        Drop.run(lake, new Selectors(List.of("run_id=r")), null, false);
        Files.delete(file);

        assertThat(problems()).singleElement().asString().endsWith("(only the tag paper needs it)");
    }

    @Test
    void aLogThatMiscountsRowsOrRuns() throws IOException {
        Path commit = folder.resolve("_log/00000001.json");
        String sound = Files.readString(commit);

        Files.writeString(commit, sound.replaceFirst("\"rows\":1", "\"rows\":2"));
        assertThat(problems()).singleElement().asString().endsWith("it has 1 rows, and the log says 2");
        Files.writeString(commit, sound.replaceFirst("\\[\"r\"]", "[]"));
        assertThat(problems()).singleElement().asString().endsWith("it holds other runs than the log says");
    }

    @Test
    void rowsThatAreThereTwice() {
        add("r", RUN, new CompilationRow(1, 7), inline(1, 7));

        assertThat(problems())
                .containsExactly(
                        "runs.run_id occurs twice: 1 in run r",
                        "compilations.compile_id occurs twice: 1 in run r",
                        "inlines.ordinal occurs twice: 1 in run r");
    }

    @Test
    void referencesThatLeadNowhereOrIntoAnotherRun() {
        add("r", inline(2, 8));
        add("s", new CompilationRow(1, 7));

        assertThat(problems())
                .containsExactlyInAnyOrder(
                        "inlines.compile_id is not in compilations: 1 in run r",
                        "inlines.callee_id is not in methods: 1 in run r",
                        "compilations.run_id is not in runs: 1 in run s",
                        "compilations.method_id is not in methods: 1 in run s");
    }
}
