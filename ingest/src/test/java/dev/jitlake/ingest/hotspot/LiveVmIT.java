package dev.jitlake.ingest.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.schemas.FileStatus;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Records the JDK that runs the tests. */
@Tag("slow")
class LiveVmIT {
    @TempDir
    static Path folder;

    @BeforeAll
    static void recordZoo() throws Exception {
        compile(Files.readString(Fixtures.HOTSPOT.resolve("Zoo.java")), "classes");
        run(
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+LogCompilation",
                "-XX:LogFile=zoo.log",
                "-Dpassword=hunter2",
                "-XX:StartFlightRecording=filename=zoo.jfr,settings=" + Fixtures.HOME.resolve("datasets/jit.jfc"),
                "-cp",
                "classes",
                "Zoo");
    }

    private static void compile(String source, String to) {
        Path file = Fixtures.write(folder.resolve(to + "-source/Zoo.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-d", folder.resolve(to).toString(), file.toString()))
                .isZero();
    }

    private static void run(String... arguments) throws Exception {
        Fixtures.java(folder, arguments);
    }

    @Test
    void logAndRecordingAgree(@TempDir Path lakes) {
        TestLake log = new TestLake(lakes.resolve("log"));
        TestLake jfr = new TestLake(lakes.resolve("jfr"));
        TestLake both = new TestLake(lakes.resolve("both"));
        log.ingest(folder.resolve("zoo.log"));
        jfr.ingest(folder.resolve("zoo.jfr"));
        both.ingest(folder.resolve("zoo.log"), folder.resolve("zoo.jfr"));
        String compiles =
                "SELECT compile_id, method_id, compiler, tier, is_osr, attempts, inline_count, vm_inlined_bytes"
                        + " FROM compilations WHERE inline_coverage = 'all'";
        String decisions = "SELECT compile_id, caller_id, call_offset, callee_id, outcome, reason FROM inlines"
                + " JOIN compilations USING (run_id, compile_id) WHERE inline_coverage = 'all' AND reason_class <> 'not direct'"
                + " AND reason IS NOT NULL AND compile_id IN ("
                + String.join(",", jfr.rows("SELECT compile_id FROM compilations WHERE inline_coverage = 'all'"))
                + ") ORDER BY 1, ordinal";

        assertThat(jfr.rows(compiles)).hasSizeGreaterThan(30).isSubsetOf(log.rows(compiles));
        assertThat(jfr.rows(decisions)).hasSizeGreaterThan(100).isEqualTo(both.rows(decisions));
        assertThat(both.rows(compiles)).containsAll(log.rows(compiles));
        assertThat(both.row("SELECT instrumentation, complete, contains(runs::VARCHAR, 'hunter2') FROM runs"))
                .isEqualTo("log+jfr|true|false");
        assertThat(both.row("SELECT count(*) FROM compilations WHERE time_source = 'jfr'"))
                .isEqualTo(jfr.row("SELECT count(*) FROM compilations"));
    }

    @Test
    void theJdksLinesAreThoseOfJavap(@TempDir Path lakes) {
        TestLake lake = new TestLake(lakes);
        lake.ingest(IngestOptions.defaults().withClasspath(List.of("jrt")), folder.resolve("zoo.log"));
        StringWriter listing = new StringWriter();
        PrintWriter out = new PrintWriter(listing);
        java.util.spi.ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(out, out, "-p", "-s", "-l", "-c", "java.lang.AbstractStringBuilder");
        Map<String, TreeMap<Integer, String>> tables = new HashMap<>();
        Matcher entry = Pattern.compile("(\\w+)\\(.*\\s+descriptor: (\\S+)|line (\\d+): (\\d+)")
                .matcher(listing.toString());
        for (TreeMap<Integer, String> table = new TreeMap<>(); entry.find(); ) {
            if (entry.group(1) != null) {
                table = new TreeMap<>();
                tables.put(entry.group(1).replace("AbstractStringBuilder", "<init>") + entry.group(2), table);
            } else {
                table.putIfAbsent(Integer.valueOf(entry.group(4)), entry.group(3));
            }
        }

        assertThat(lake.rows("SELECT DISTINCT method_name || signature, i.call_offset, line, source_file FROM inlines i"
                        + " JOIN methods m ON m.method_id = caller_id"
                        + " LEFT JOIN source_lines l ON l.method_id = caller_id AND l.call_offset = i.call_offset"
                        + " WHERE type_name = 'AbstractStringBuilder'"))
                .isNotEmpty()
                .allSatisfy(row -> {
                    String[] site = row.split("\\|", -1);
                    String line = tables.get(site[0])
                            .floorEntry(Integer.valueOf(site[1]))
                            .getValue();
                    assertThat(row).endsWith("|" + line + "|AbstractStringBuilder.java");
                });
    }

    @Test
    void aClassPathGivesTheSizesOfTheLogEvenAfterTheFirstIngest(@TempDir Path lakes) {
        TestLake log = new TestLake(lakes.resolve("log"));
        TestLake jfr = new TestLake(lakes.resolve("jfr"));
        log.ingest(folder.resolve("zoo.log"));
        jfr.ingest(folder.resolve("zoo.jfr"));
        IngestOptions withClasses = IngestOptions.defaults().withClasspath(List.of(folder.resolve("classes") + ":jrt"));

        assertThat(jfr.ingest(withClasses, folder.resolve("zoo.jfr")).runsReplaced())
                .isEqualTo(1);

        String sizes =
                "SELECT method_id, bytecode_bytes FROM methods WHERE bytecode_bytes IS NOT NULL AND method_id IN (SELECT method_id FROM compilations)";
        assertThat(jfr.rows(sizes + " AND full_name NOT LIKE 'java.lang.Throwable%'"))
                .hasSizeGreaterThan(30)
                .isSubsetOf(log.rows(sizes));
        assertThat(jfr.row("SELECT DISTINCT bytecode_bytes FROM methods WHERE full_name = 'Zoo::huge'"))
                .isEqualTo("374");
        assertThat(jfr.ingest(withClasses, folder.resolve("zoo.jfr")).unchanged())
                .hasSize(1);
    }

    @Test
    void aClassPathGivesTheStackSlotsOfCalleesThatC1FoundTooLarge(@TempDir Path lakeFolder) throws Exception {
        // The sum of two longs takes four slots of stack, and one local follows the parameters.
        String sum = "int local = (int) (a + b);" + "local = local * 31 + 7;".repeat(6) + "return local;";
        compile(
                "class Zoo { static int wide(long a, int b) {" + sum + "}"
                        + " public static void main(String[] all) { wide(1, 2); } }",
                "wide");
        run(
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+LogCompilation",
                "-XX:LogFile=wide.log",
                "-Xcomp",
                "-XX:TieredStopAtLevel=1",
                "-XX:CompileCommand=compileonly,Zoo::*",
                "-cp",
                "wide",
                "Zoo");
        TestLake lake = new TestLake(lakeFolder);

        lake.ingest(
                IngestOptions.defaults()
                        .withClasspath(List.of(folder.resolve("wide").toString())),
                folder.resolve("wide.log"));

        assertThat(lake.rows("SELECT full_name, stack_slots FROM methods WHERE type_name = 'Zoo' ORDER BY 1"))
                .containsExactly("Zoo::main|null", "Zoo::wide|5");
    }

    @Test
    void anotherBuildOfAClassIsFoundOut(@TempDir Path lakeFolder) throws IOException {
        compile(
                Files.readString(Fixtures.HOTSPOT.resolve("Zoo.java")).replace("x * 31 + 7", "x * 31 + 7 - x"),
                "edited");
        TestLake lake = new TestLake(lakeFolder);

        IngestSummary summary = lake.ingest(
                IngestOptions.defaults()
                        .withClasspath(List.of(folder.resolve("edited").toString())),
                folder.resolve("zoo.jfr"));

        assertThat(summary.files().get(0).message()).contains("not quite the code that ran");
        assertThat(lake.row("SELECT bytecode_bytes FROM methods WHERE full_name = 'Zoo::leaf'"))
                .isEqualTo("null");
    }

    @Test
    @EnabledIfSystemProperty(named = "jdk25.home", matches = ".+")
    void everyReasonOfJdk25HasAClass(@TempDir Path lakeFolder) throws Exception {
        Process vm = new ProcessBuilder(
                        Path.of(System.getProperty("jdk25.home"), "bin", "java").toString(),
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:+LogCompilation",
                        "-XX:LogFile=zoo-25.log",
                        "-cp",
                        "classes",
                        "Zoo")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(vm.waitFor()).isZero();
        TestLake lake = new TestLake(lakeFolder);

        lake.ingest(folder.resolve("zoo-25.log"));

        assertThat(lake.rows("SELECT DISTINCT reason_class FROM inlines"))
                .contains("too large")
                .doesNotContain("other");
    }

    @Test
    void aStockRecordingSaysWhyItIsEmpty(@TempDir Path lakeFolder) throws Exception {
        run("-XX:StartFlightRecording=filename=stock.jfr", "-version");
        TestLake lake = new TestLake(lakeFolder);

        IngestSummary summary = lake.ingest(folder.resolve("stock.jfr"));

        assertThat(summary.files().get(0).status()).isEqualTo(FileStatus.OK);
        assertThat(summary.files().get(0).message()).contains("over 1000 ms", "no inlining events", "settings=jit.jfc");
        assertThat(lake.row("SELECT is_censored FROM runs")).isEqualTo("true");
    }
}
