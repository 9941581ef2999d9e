package dev.jitlake.ingest.hotspot.text;

import static dev.jitlake.ingest.hotspot.text.TextFixtures.digests;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Texts as users keep them: among other output, cut, joined, rotated and beside other files. All are edits of real ones. */
@Tag("slow")
class TextFilesIT {
    private static final String PRINT = TextFixtures.text("print-17");
    private static final String XLOG = TextFixtures.text("xlog-25");

    @TempDir
    Path folder;

    private Path write(String name, String text) {
        return Fixtures.write(folder.resolve("in/" + name), text);
    }

    private TestLake ingest() {
        TestLake lake = new TestLake(folder.resolve("lake"));
        lake.ingest(folder.resolve("in"));
        return lake;
    }

    private static String lines(String text, int from, int to) {
        return String.join("\n", text.lines().skip(from).limit(to - from).toList()) + "\n";
    }

    @Test
    void theWayATextWasSavedChangesNoRow() {
        List<String> forms = List.of(
                PRINT,
                PRINT.stripTrailing(),
                PRINT.replace(" ", "\u00C2\u00A0") + "secret without a line end",
                "\u00EF\u00BB\u00BF" + PRINT.replace("\n", "\r\n"),
                "secret start\n".repeat(2000) + PRINT.replace("(5 bytes)\n", "(5 bytes)\nsecret: took 5 ms\n"),
                PRINT.replaceAll("(?m)^.+$", "\u001B[32m$0\u001B[0m"),
                PRINT.replace("\n     79  110", "\nsecret 1:      79  110"));
        List<String> digests = new ArrayList<>();
        for (int i = 0; i <= forms.size(); i++) {
            Path file = folder.resolve(i + "/out");
            TestLake lake = new TestLake(folder.resolve("lake" + i));
            lake.ingest(
                    i < forms.size()
                            ? Fixtures.write(file, forms.get(i))
                            : Fixtures.write(file, PRINT.getBytes(UTF_16)));
            digests.addAll(digests(lake));
        }

        assertThat(digests).hasSize(8).containsOnly(digests.get(0));
    }

    /** The program writes a line wherever the VM ends one of its pieces. */
    @Test
    void aProgramsLinesWithinTheVmsAreNeverStoredAndLeaveNoWrongTree() {
        write("kind=clean/out", PRINT);
        Random random = new Random(7);
        for (int copy = 0; copy < 12; copy++) {
            StringBuilder torn = new StringBuilder();
            for (String piece : PRINT.split("(?<=::|bytes\\)|(?m:^) {8}|@ \\d{1,3}  |\n)|(?=\n)")) {
                torn.append(piece).append(random.nextInt(60) == 0 ? "secret\n" : "");
            }
            write("kind=torn/" + copy + "/out", torn.toString());
        }
        TestLake lake = ingest();

        assertThat(lake.row(TextFixtures.TREES.replace("labels['vm']", "run_id") + """
                SELECT count(DISTINCT t.vm), count(*) FILTER (t.is_exact) > 500, count(*) FILTER (t.is_exact AND t.tree <> c.tree)
                FROM trees t JOIN trees c ON c.kind = 'clean' AND c.compile_id = t.compile_id WHERE t.kind = 'torn'"""))
                .isEqualTo("12|true|0");
        assertThat(lake.rows("""
                SELECT t::VARCHAR FROM methods t UNION ALL SELECT t::VARCHAR FROM inlines t
                UNION ALL SELECT t::VARCHAR FROM compilations t UNION ALL SELECT t::VARCHAR FROM files t""")).noneMatch(row -> row.contains("secret"));
    }

    @Test
    void aCompileCountsOnlyOnceTheTextShowsItsEnd() {
        String start = "   4       Zoo::bi (7 bytes)\n";
        // A stamp of its own makes it another process, and no earlier state of the others.
        write(
                "kind=cut/out",
                PRINT.substring(0, PRINT.indexOf(start) + start.length() + 20).replaceFirst("[0-9]", "0"));
        write(
                "kind=failed/out",
                PRINT.replace(
                        "     79   74       3       Zoo::bi (7 bytes)   made not entrant",
                        "     79  110       4       Zoo::bi (7 bytes)   COMPILE SKIPPED: out of nodes (retry at different tier)"));
        write("kind=whole/out", PRINT);

        assertThat(ingest().rows("""
                SELECT labels['kind'], f.status, c.status, failure_reason, inline_coverage, started_ns
                FROM compilations c JOIN runs USING (run_id) JOIN files f USING (run_id) WHERE compile_id = 110 ORDER BY 1"""))
                .containsExactly(
                        "cut|partial|unfinished|null|none|79000000",
                        "failed|ok|failed|out of nodes|partial|79000000",
                        "whole|ok|ok|null|all|79000000");
    }

    @Test
    void halfOfTheFlagsGiveWhatTheyCanAndSayWhatIsMissing() {
        write("a/compiles", PRINT.replaceAll("(?m)^ {14}.*\n", ""));
        write("b/decisions", PRINT.replaceAll("(?m)^ +\\d+ +\\d+ .*\n", ""));
        TestLake lake = ingest();

        assertThat(lake.rows("SELECT DISTINCT inline_coverage, inline_count FROM compilations"))
                .containsExactly("none|null");
        assertThat(lake.row("SELECT status, message FROM files WHERE run_id IS NULL"))
                .startsWith("partial|")
                .contains("add -XX:+PrintCompilation");
    }

    /** The first is what CompileCommand=PrintInlining gives for some methods, and the second PrintIntrinsics alone. */
    @Test
    void aTreeThatWasNotPrintedIsNotAnEmptyOne() {
        write("kind=some/out", PRINT.replaceAll("(?m)^( +\\d+ +\\d*[159] .*\n)( {14}.*\n)+", "$1"));
        write("kind=intrinsics/out", """
                     10    1    b  4       A::a (9 bytes)
                                              @ 1   java.lang.Math::min (11 bytes)   (intrinsic)
                     11    2    b  4       A::b (9 bytes)
                     12    3    b  4       A::c (9 bytes)
                """);

        assertThat(ingest().rows("""
                SELECT labels['kind'], bool_or(inline_coverage = 'all'), count(*) FILTER (inline_count + refusal_count = 0)
                FROM compilations JOIN runs USING (run_id) GROUP BY 1 ORDER BY 1""")).containsExactly("intrinsics|false|0", "some|true|0");
    }

    /** As under -XX:-TieredCompilation -XX:CompilationMode=quick-only. The VM exits within a line. */
    @Test
    void withoutTiersTheReasonsTellAVmThatHasOnlyC1() {
        write("out", """
                     82    1             A::a (20 bytes)
                                            @ 1   A::b (5 bytes)   inline
                                            @ 5   A::c (6 bytes)   force inline by annotation
                     83    2             A::d (20 bytes)
                                            @ 1\
                """);

        assertThat(ingest().rows("SELECT compiler, tier, inline_count FROM compilations ORDER BY compile_id"))
                .containsExactly("c1|1|2", "c1|1|null");
    }

    @Test
    void withoutTiersOrReasonsTheMessageSaysThatC2IsAssumed() {
        write("a", "     82    1             A::a (20 bytes)\n");
        write(
                "b",
                "     82    1             B::a (20 bytes)\n" + " ".repeat(28)
                        + "@ 1   B::b (5 bytes)   inline (hot)\n");

        assertThat(ingest().rows("""
                SELECT compiler, coalesce(message, '') LIKE '%taken to be C2%'
                FROM files JOIN compilations USING (run_id) ORDER BY path""")).containsExactly("c2|true", "c2|false");
    }

    @Test
    void processesInTurnAreRunsOfTheirOwnAndProcessesAtOnceAreRefused() {
        write("kind=forks/out", PRINT + "# Fork: 2 of 3\n" + PRINT + TextFixtures.text("print-25"));
        write("kind=mixed/out", PRINT + lines(PRINT, 200, 500));
        TestLake lake = ingest();

        // The files have so many lines that start a compile.
        assertThat(lake.rows("SELECT count(*) FROM compilations GROUP BY run_id ORDER BY 1"))
                .containsExactly("136", "136", "147");
        assertThat(lake.row("SELECT message FROM files WHERE status = 'rejected'"))
                .contains("line ", "several VMs");
    }

    @Test
    void aRotatedLogGrowsIntoTheRunOfTheWholeText() {
        TestLake whole = new TestLake(folder.resolve("whole"));
        whole.ingest(Fixtures.write(folder.resolve("all"), XLOG));

        write("jit.log", lines(XLOG, 0, 100));
        ingest();
        write("jit.log.0", lines(XLOG, 0, 150));
        write("jit.log", lines(XLOG, 150, 200) + "[0.1");
        ingest();
        write(
                "jit.log.1",
                lines(XLOG, 150, 200) + "[0.1" + lines(XLOG, 200, 280).substring(4));
        write("jit.log", lines(XLOG, 400, 515));
        assertThat(ingest().row("SELECT complete FROM runs")).isEqualTo("false");
        write("jit.log.2", lines(XLOG, 280, 400));
        TestLake lake = ingest();

        assertThat(digests(lake)).isEqualTo(digests(whole));
        assertThat(lake.row("SELECT complete FROM runs")).isEqualTo("true");
    }

    @Test
    void thePartsOfAnEarlierProcessUnderTheSameNameAreAnotherRun() {
        String earlier = TextFixtures.text("xlog-21");
        for (String kind : List.of("tid", "none")) {
            String decorators = kind.equals("tid") ? "$0" : "";
            List<String> parts = List.of(
                    lines(earlier, 0, 250), lines(earlier, 250, 516), lines(XLOG, 0, 250), lines(XLOG, 250, 515));
            for (int i = 0; i < parts.size(); i++) {
                write(
                        "kind=" + kind + "/jit.log" + (i < 3 ? "." + i : ""),
                        parts.get(i).replaceAll("(?m)^\\[.*?] ", decorators));
            }
        }

        assertThat(
                        ingest().rows(
                                        "SELECT list(parse_filename(path) ORDER BY path)::VARCHAR FROM files GROUP BY run_id ORDER BY 1"))
                .containsExactly(
                        "[jit.log, jit.log.2]",
                        "[jit.log, jit.log.2]",
                        "[jit.log.0, jit.log.1]",
                        "[jit.log.0, jit.log.1]");
    }

    @Test
    void besideItsRecordingATextAddsNoRowsButAnotherProcessDoes() throws IOException {
        Fixtures.write(folder.resolve("in/app.jfr"), Files.readAllBytes(Fixtures.path("javac-25.jfr")));
        write("jit.txt", TextFixtures.text("javac-25.xlog"));
        write("other.txt", XLOG);

        assertThat(ingest().rows("""
                SELECT instrumentation, list(parse_filename(path) ORDER BY path)::VARCHAR
                FROM runs JOIN files USING (run_id) GROUP BY ALL ORDER BY 1""")).containsExactly("jfr|[app.jfr, jit.txt]", "xlog|[other.txt]");
    }

    @Test
    void aLogMayHaveSpacesAtItsLineEndsButNeedsLineFeeds() {
        String log = Fixtures.text("c1only-17.log");
        TestLake clean = new TestLake(folder.resolve("clean"));
        clean.ingest(Fixtures.path("c1only-17.log"));
        write("spaces.log", log.replace("\n", " \t\n") + "  \n");
        write("cr.log", log.replace("\n", "\r"));
        TestLake lake = ingest();

        assertThat(lake.digest()).isEqualTo(clean.digest());
        assertThat(lake.row("SELECT message FROM files WHERE status = 'rejected'"))
                .contains("end in CR alone");
    }

    @Test
    void aDeletedTextHoldsUpNoLogThatComesToItsFolder() throws IOException {
        Path text = write("out.txt", PRINT);
        ingest();
        Files.delete(text);
        write("hotspot.log", Fixtures.text("c1only-17.log"));

        assertThat(ingest().rows("SELECT instrumentation FROM runs ORDER BY 1")).containsExactly("log", "print");
    }
}
