package dev.jitlake.ingest.dotnet.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.ingest.dotnet.WithLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real files. The expected figures were counted with Python's CSV reader and {@code wc -l}. */
class RealTextIT extends WithLake {
    static final String TOTALS =
            "SELECT count(*), sum(bytecode_bytes), sum(inline_count), sum(code_bytes) FROM compilations";

    private Path copy(String name, String as) {
        return Texts.write(folder.resolve(as), Texts.real(name));
    }

    private void copyTrace(String stem, String as) throws IOException {
        Fixtures.write(
                folder.resolve(as),
                Files.readAllBytes(Fixtures.HOME.resolve("fixtures/dotnet/" + stem + ".nettrace.zst")));
    }

    @ParameterizedTest
    @CsvSource({
        "shapes-opt-net10, 45|2552|146|4419, 57075044|22552348, 1",
        "shapes-tiered-net10, 122|4726|250|14790, 109565768|45175676, 73",
        "shapes-tiered-net8, 112|3530|72|8114, 89493308|37477050, 65",
        "shapes-tiered-net6, 80|6672|276|8991, 78106651|10473580, 35"
    })
    void theTimeLogIsMappedByHeaderAndItsPhasesAddUpToItsTotal(
            String stem, String totals, String cycles, String minOpts) {
        lake.ingest(copy(stem + ".jittime.csv", "a.csv"));

        assertThat(lake.row(TOTALS)).isEqualTo(totals);
        assertThat(lake.row("SELECT sum(cycles), sum(cycles) FILTER (phase = 'Morph - Inlining') FROM phases"))
                .isEqualTo(cycles);
        assertThat(lake.row("SELECT count(*) FROM compilations WHERE tier_name = 'unoptimized'"))
                .isEqualTo(minOpts);
        // CPS is wrong on Linux, so cycles never become times.
        assertThat(lake.row("SELECT count(jit_time_ns), (SELECT count(time_ns) FROM phases) FROM compilations"))
                .isEqualTo("0|0");
        assertThat(lake.row("SELECT format, status, message FROM files")).isEqualTo("jit-time-csv|ok|null");
    }

    @ParameterizedTest
    @CsvSource({
        "shapes-opt-net10, 45|2552|null|4419",
        "shapes-tiered-net10, 122|4726|null|14790",
        "shapes-tiered-net8, 112|3530|null|8114"
    })
    void theSummaryGivesOneCompilationForEachLine(String stem, String totals) {
        lake.ingest(copy(stem + ".summary.txt", "a.txt"));

        assertThat(lake.row(TOTALS)).isEqualTo(totals);
        assertThat(lake.row("SELECT count(*) FROM compilations WHERE tier IS NULL"))
                .isEqualTo("0");
    }

    @Test
    void whatASpreadsheetAddedIsNoPhaseAndNoCompilation() {
        String log = Texts.real("shapes-opt-net10.jittime.csv").replace("\n", ",7,checked\n");
        lake.ingest(Texts.write(folder.resolve("a.csv"), log + "Total" + ",1".repeat(138) + "\n"));

        assertThat(lake.row(TOTALS)).isEqualTo("45|2552|146|4419");
        assertThat(lake.row("SELECT sum(cycles) FROM phases")).isEqualTo("57075044");
        assertThat(lake.row("SELECT message FROM files")).startsWith("line 47: Method Name is 'Total'");
    }

    @Test
    void namesAndTiersAreTakenApart() {
        lake.ingest(copy("shapes-tiered-net10.summary.txt", "a.txt"));

        String named = " FROM compilations JOIN methods USING (method_id) WHERE compile_id = ";
        assertThat(lake.row("SELECT full_name, tier_name, is_osr, osr_offset" + named + 62))
                .isEqualTo("Shapes.P::Main|Tier1-OSR|true|238");
        assertThat(lake.row("SELECT namespace, type_name, method_name, instantiation, tier_name, identity" + named + 2))
                .isEqualTo("System.Buffers|SearchValues|TryGetSingleRange|char|FullOpts|name_only");
        assertThat(lake.row("SELECT full_name" + named + 61)).isEqualTo("Shapes.P::Größe");
        assertThat(lake.rows("SELECT tier_name FROM compilations JOIN methods USING (method_id)"
                        + " WHERE method_name = 'Leaf' ORDER BY compile_id"))
                .containsExactly("Tier0", "Instrumented Tier0", "Tier1");
        assertThat(lake.row("SELECT count(DISTINCT method_id) FROM methods WHERE method_name = 'Id'"))
                .isEqualTo("3");
    }

    @Test
    void aTimeLogAndASummaryOfOneProcessCountOnce() {
        copy("shapes-tiered-net10.jittime.csv", "app.jittime.csv");
        copy("shapes-tiered-net10.summary.txt", "app.summary.txt");
        lake.ingest(folder);

        assertThat(lake.row(TOTALS)).isEqualTo("122|4726|250|14790");
        assertThat(lake.row("SELECT count(tier), count(*) FILTER (is_osr) FROM compilations"))
                .isEqualTo("122|1");
        assertThat(lake.row("SELECT instrumentation FROM runs")).isEqualTo("jit-time-csv+disasm-summary");
    }

    @ParameterizedTest
    @CsvSource({
        "shapes-opt-net10, 45|2552|146|4419, 57075044",
        "shapes-tiered-net10, 122|4726|250|14790, 109565768",
        "shapes-tiered-net8, 112|3530|72|8114, 89493308",
        "shapes-tiered-net6, 80|6672|276|8991, 78106651"
    })
    void theTraceGivesTheRowsAndTheTimeLogThePhases(String stem, String totals, String cycles) throws IOException {
        copyTrace(stem, "app.nettrace");
        copy(stem + ".jittime.csv", "app.csv");
        if (!stem.endsWith("6")) {
            copy(stem + ".summary.txt", "app.txt");
        }
        lake.ingest(folder);

        assertThat(lake.row(TOTALS)).isEqualTo(totals);
        assertThat(lake.row("SELECT count(*) = count(jit_time_ns) FROM compilations"))
                .isEqualTo("true");
        assertThat(lake.row("SELECT sum(cycles) FROM phases JOIN compilations USING (compile_id)"))
                .isEqualTo(cycles);
        // Only optimized code is put into SSA form, so phases on the wrong compilation would show here.
        assertThat(lake.row("SELECT count(*) FILTER (tier IN (1, 3)), count(*) > 30 FROM phases JOIN compilations"
                        + " USING (compile_id) WHERE phase = 'Build SSA representation'"))
                .isEqualTo("0|true");
    }

    @Test
    void whatWasCompiledAfterTheTracingIsLeftOutAndCounted() throws IOException {
        copyTrace("shapes-opt-net10", "app.nettrace");
        String late = "  46: JIT compiled A:Late() [FullOpts, IL size=7, code size=9]\n";
        Texts.write(folder.resolve("app.txt"), Texts.real("shapes-opt-net10.summary.txt") + late);
        lake.ingest(folder);

        assertThat(lake.row(TOTALS)).isEqualTo("45|2552|146|4419");
        assertThat(lake.row("SELECT message FROM files WHERE format = 'disasm-summary'"))
                .startsWith("no compilation for 1 row");
    }

    @Test
    void theOrderOfArrivalChangesNothing(@TempDir Path elsewhere) throws IOException {
        copy("shapes-opt-net10.summary.txt", "app.summary.txt");
        lake.ingest(folder);
        copyTrace("shapes-opt-net10", "app.nettrace");
        lake.ingest(folder);
        copy("shapes-opt-net10.jittime.csv", "app.jittime.csv");
        lake.ingest(folder);
        TestLake atOnce = new TestLake(elsewhere);
        atOnce.ingest(folder);

        assertThat(lake.row(TOTALS)).isEqualTo("45|2552|146|4419");
        assertThat(lake.digest()).isEqualTo(atOnce.digest());
    }

    @Test
    void aNameAloneDoesNotPair() throws IOException {
        copyTrace("shapes-opt-net10", "app.nettrace");
        copy("shapes-tiered-net8.jittime.csv", "app.csv");
        lake.ingest(folder);

        assertThat(lake.rows("SELECT count(*) FROM compilations GROUP BY run_id"))
                .containsExactlyInAnyOrder("45", "112");
        assertThat(lake.row("SELECT message FROM files WHERE format = 'jit-time-csv'"))
                .contains("not paired with", "app.nettrace");
    }

    @Test
    void dottedNamesPairByTheirWholeStem() throws IOException {
        copyTrace("shapes-opt-net10", "System.A.nettrace");
        copyTrace("shapes-tiered-net8", "System.B.nettrace");
        copy("shapes-opt-net10.jittime.csv", "System.A.jittime.csv");
        copy("shapes-tiered-net8.jittime.csv", "System.B.csv");
        lake.ingest(folder);

        assertThat(lake.row("SELECT count(*), count(DISTINCT run_id) FROM compilations"))
                .isEqualTo("157|2");
    }

    @Test
    void processesThatAppendToOneFileAreRunsOfTheirOwn() {
        String second = Texts.real("shapes-tiered-net10.jittime.csv");
        copy("shapes-opt-net10.jittime.csv", "app.csv");
        copy("shapes-opt-net10.summary.txt", "app.txt");
        lake.ingest(folder);
        Texts.write(
                folder.resolve("app.csv"),
                Texts.real("shapes-opt-net10.jittime.csv") + second.substring(second.indexOf('\n') + 1));
        Texts.write(
                folder.resolve("app.txt"),
                Texts.real("shapes-opt-net10.summary.txt") + Texts.real("shapes-tiered-net10.summary.txt"));
        lake.ingest(folder);

        assertThat(lake.rows("SELECT count(*), count(tier), sum(inline_count) FROM compilations GROUP BY run_id"))
                .containsExactlyInAnyOrder("45|45|146", "122|122|250");
    }

    @Test
    void processesThatRunSideBySideAreToldApartByTheirClockRate() {
        List<String> one = Texts.real("shapes-opt-net10.jittime.csv").lines().toList();
        List<String> mixed = new ArrayList<>(
                Texts.real("shapes-tiered-net10.jittime.csv").lines().toList());
        for (int i = 1; i < one.size(); i++) {
            mixed.add(2 * i, one.get(i));
        }
        lake.ingest(Texts.write(folder.resolve("app.csv"), String.join("\n", mixed) + "\n"));

        assertThat(lake.rows(TOTALS + " GROUP BY run_id"))
                .containsExactlyInAnyOrder("45|2552|146|4419", "122|4726|250|14790");
    }

    /** Processes are copied out 8 MB at a time. */
    @Test
    void aProcessWhoseLinesLieFarApartIsWhole() {
        String summary = Texts.real("shapes-opt-net10.summary.txt");
        int middle = summary.indexOf('\n', summary.length() / 2) + 1;
        String noise = (" ".repeat(1 << 16) + "\n").repeat(130);
        lake.ingest(Texts.write(
                folder.resolve("app.txt"),
                summary.substring(0, middle)
                        + noise
                        + summary.substring(middle)
                        + Texts.real("shapes-tiered-net8.summary.txt")));

        assertThat(lake.rows(TOTALS + " GROUP BY run_id"))
                .containsExactlyInAnyOrder("45|2552|null|4419", "112|3530|null|8114");
    }

    @Test
    void aProgramThatPrintsTheSameTwiceRanTwice() {
        Path file = Texts.write(
                folder.resolve("app.txt"),
                Texts.real("shapes-opt-net10.summary.txt").repeat(2));
        lake.ingest(file);
        lake.ingest(Texts.write(file, Texts.real("shapes-opt-net10.summary.txt").repeat(3)));

        assertThat(lake.rows("SELECT count(*) FROM compilations GROUP BY run_id"))
                .containsExactly("45", "45", "45");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shapes-opt-net10.jittime.csv", "shapes-opt-net10.summary.txt"})
    void aFileThatGrewReplacesItsRun(String name) {
        String whole = Texts.real(name);
        Path file = Texts.write(folder.resolve("app"), whole.substring(0, whole.indexOf('\n', whole.length() / 2) + 1));
        lake.ingest(file);
        lake.ingest(Texts.write(file, whole));

        assertThat(lake.row("SELECT count(*), sum(code_bytes) FROM compilations"))
                .isEqualTo("45|4419");
    }
}
