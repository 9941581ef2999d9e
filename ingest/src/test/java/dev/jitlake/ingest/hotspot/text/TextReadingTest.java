package dev.jitlake.ingest.hotspot.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real texts of five JDKs, and those of javac against the log of the same process. */
class TextReadingTest {
    private static final List<String> ZOOS = List.of(
            "print-8", "print-11", "print-17", "print-21", "print-25", "xlog-11", "xlog-17", "xlog-21", "xlog-25");

    private static TestLake zoos;
    private static TestLake javac;

    @BeforeAll
    static void ingest(@TempDir Path folder) throws IOException {
        for (String name : ZOOS) {
            TextFixtures.copy(name, folder.resolve("zoos/kind=" + name + "/out"));
        }
        zoos = new TestLake(folder.resolve("zoo-lake"));
        zoos.ingest(folder.resolve("zoos"));
        for (String vm : List.of("17", "25")) {
            Fixtures.write(
                    folder.resolve("logs/vm=" + vm + "/kind=log/x"),
                    Files.readAllBytes(Fixtures.path("javac-" + vm + ".log")));
        }
        TextFixtures.copy("javac-17.print", folder.resolve("texts/vm=17/kind=print/x"));
        TextFixtures.copy("javac-25.xlog", folder.resolve("texts/vm=25/kind=xlog/x"));
        javac = TestLake.apart(folder.resolve("javac-lakes"), List.of(folder.resolve("logs"), folder.resolve("texts")));
    }

    @Test
    void aPrintedReceiverIsTheLogsAndHasItsArm() {
        assertThat(javac.rows("""
                        WITH arms AS (
                            SELECT labels['kind'] AS kind, labels['vm'] AS vm, r.compile_id, r.call_offset, r.type_name,
                                   receiver_count, full_name AS callee, morphism
                            FROM receivers r
                            JOIN runs u ON u.run_id = r.run_id
                            JOIN inlines i ON i.run_id = r.run_id AND i.compile_id = r.compile_id AND i.ordinal = arm_ordinal
                            JOIN methods m ON m.run_id = r.run_id AND m.method_id = callee_id)
                        SELECT kind, count(*) > 0, count(*) FILTER (NOT EXISTS (
                            SELECT 1 FROM arms l
                            WHERE l.kind = 'log' AND l.morphism = coalesce(t.morphism, l.morphism)
                              AND (l.vm, l.compile_id, l.call_offset, l.type_name, l.receiver_count, l.callee)
                                = (t.vm, t.compile_id, t.call_offset, t.type_name, t.receiver_count, t.callee)))
                        FROM arms t WHERE kind <> 'log' GROUP BY kind ORDER BY kind""")).containsExactly("print|true|0", "xlog|true|0");
    }

    @Test
    void whatIsMarkedExactEqualsTheLogAndTheManualGivesTheShares() throws IOException {
        List<String> rows = javac.rows(TextFixtures.TREES + """
                SELECT t.kind, upper(t.compiler), count(*), count(*) FILTER (t.is_exact),
                       count(*) FILTER (t.is_exact AND t.tree IS DISTINCT FROM l.tree),
                       count(*) FILTER (t.inline_coverage = 'all' AND t.inlined_bytes IS DISTINCT FROM l.inlined_bytes),
                       count(*) FILTER (t.root IS DISTINCT FROM l.root),
                       -- The one exception, which the manual admits: it ran until the VM exited, while many others ended.
                       count(*) FILTER (t.status = 'ok' AND l.status <> 'ok' AND (t.vm, t.compile_id) <> ('17', 1845))
                FROM trees t LEFT JOIN trees l ON l.kind = 'log' AND l.vm = t.vm AND l.compile_id = t.compile_id
                WHERE t.kind <> 'log' GROUP BY ALL ORDER BY ALL""");

        assertThat(rows).hasSize(4).allMatch(row -> row.endsWith("|0|0|0|0"));
        String manual =
                Files.readString(Fixtures.HOME.resolve("docs/validation.md")).replace(",", "");
        for (String row : rows) {
            String[] cells = row.split("\\|");
            assertThat(manual).as(row).contains(" " + cells[3] + " of " + cells[2] + " ");
        }
    }

    @Test
    void aRowOfAnUncertainCompileNamesNoCallerAndCountsInNoRate() {
        assertThat(javac.rows("""
                SELECT DISTINCT tree_exact, caller_id, tree_bytes_before, inline_count
                FROM inlines JOIN compilations USING (run_id, compile_id) JOIN runs USING (run_id)
                WHERE labels['kind'] <> 'log' AND inline_coverage <> 'all'""")).containsExactly("false|null|null|null");
    }

    @Test
    void theCompilesThatC2RetriedAreNotExact() {
        assertThat(javac.rows("""
                SELECT DISTINCT inline_coverage FROM compilations JOIN runs USING (run_id)
                WHERE labels['kind'] = 'xlog' AND compile_id IN (3093, 3100, 3521, 3844, 4205)""")).containsExactly("partial");
    }

    /** The expected figures are counts of fixed strings in the files. */
    @Test
    void everyWholeLineGivesItsRow() {
        String counts = """
                SELECT labels['kind'], count(*), count(*) FILTER (reason = 'hot method too big'),
                       count(*) FILTER (reason = 'callee is too large'),
                       (SELECT value FROM counters c WHERE c.run_id = r.run_id AND name = 'made_not_entrant')
                FROM inlines JOIN runs r USING (run_id) WHERE labels['kind'] NOT IN ('log', 'print', 'print-8')
                GROUP BY labels, r.run_id ORDER BY 1""";

        assertThat(javac.rows(counts)).containsExactly("xlog|35238|47|6047|701");
        assertThat(zoos.rows(counts))
                .containsExactly(
                        "print-11|391|1|56|41",
                        "print-17|327|1|39|40",
                        "print-21|338|1|50|34",
                        // One of its lines is torn, and one holds both receivers of a site.
                        "print-25|338|1|38|42",
                        "xlog-11|379|1|54|41",
                        "xlog-17|286|1|33|38",
                        "xlog-21|347|1|49|37",
                        "xlog-25|329|1|34|42");
    }

    @Test
    void aTextHasNamesOnlyAndNoSizeOfCodeOrTime() {
        assertThat(zoos.rows("SELECT DISTINCT identity, signature FROM methods"))
                .containsExactly("name_only|null");
        assertThat(zoos.rows("SELECT DISTINCT code_bytes, jit_time_ns, attempts, regime FROM compilations"))
                .containsExactly("null|null|null|null");
        assertThat(zoos.rows("SELECT DISTINCT site_exact, reason_class = 'other' FROM inlines"))
                .containsExactly("false|false");
        assertThat(zoos.rows("SELECT DISTINCT callee_bytes FROM inlines WHERE reason = 'virtual call'"))
                .containsExactly("null");
        assertThat(
                        zoos.rows(
                                "SELECT DISTINCT format, status, instrumentation, complete FROM files JOIN runs USING (run_id) ORDER BY 1"))
                .containsExactly("hotspot-print|ok|print|true", "hotspot-xlog|ok|xlog|true");
        assertThat(zoos.row("SELECT count(DISTINCT run_id) FROM methods WHERE full_name = 'Zoo::gr\u00f6\u00dfe'"))
                .isNotEqualTo("0");
    }

    private static List<String> firstC2Tree(String kind, String root) {
        return zoos.rows("""
                SELECT concat_ws(' ', parent_ordinal, '@' || call_offset, method_name, callee_bytes, outcome, tree_exact)
                FROM inlines i JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
                WHERE (i.run_id, i.compile_id) = (
                    SELECT (run_id, compile_id) FROM compilations JOIN methods USING (run_id, method_id) JOIN runs USING (run_id)
                    WHERE labels['kind'] = '%s' AND full_name = 'Zoo::%s' AND tier = 4 ORDER BY compile_id LIMIT 1)
                ORDER BY ordinal""".formatted(kind, root));
    }

    @Test
    void aLateBodyHangsBelowItsCall() {
        assertThat(firstC2Tree("xlog-17", "boxing"))
                .containsExactly(
                        "@1 valueOf 32 inlined true",
                        "@10 intValue 5 inlined true",
                        "1 @28 <init> 10 inlined true",
                        "3 @1 <init> 5 inlined true",
                        "4 @1 <init> 1 inlined true");
    }

    @Test
    void aBimorphicSiteHasARowForEachReceiver() {
        for (String kind : List.of("print-17", "print-25", "xlog-11", "xlog-25")) {
            assertThat(firstC2Tree(kind, "bi"))
                    .as(kind)
                    .containsExactly("@1 area 10 inlined true", "@1 area 10 inlined true");
        }
    }
}
