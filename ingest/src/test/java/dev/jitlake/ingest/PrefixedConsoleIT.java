package dev.jitlake.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Consoles of the fixtures, behind synthetic prefixes. */
class PrefixedConsoleIT {
    private static final String TIME = "2026-03-01T10:15:30.123456789Z";
    private static final String BUILD = "#5 [app 2/4] RUN make\n".repeat(500);
    private static final String FILES =
            "SELECT parse_filename(path), member, format, status FROM files WHERE run_id IS NOT NULL ORDER BY ALL";

    @TempDir
    Path folder;

    private static String fixture(String name) throws IOException {
        Path file = Fixtures.HOME.resolve("fixtures").resolve(name);
        return name.endsWith(".zst") ? new String(Fixtures.unpack(file), UTF_8) : Files.readString(file);
    }

    private static String hotSpot() throws IOException {
        return each(fixture("hotspot-text/print-17.txt.zst").lines().limit(300).toList(), line -> line);
    }

    private static String each(List<String> lines, UnaryOperator<String> collector) {
        return lines.stream().map(collector).collect(Collectors.joining("\n", "", "\n"));
    }

    private static String docker(String text, String stream) {
        return "{\"log\":" + new JsonPrimitive(text).toString().replace("<", "\\u003c") + ",\"stream\":\"" + stream
                + "\",\"time\":\"" + TIME + "\"}";
    }

    private static List<String> collected(String console) {
        List<String> lines = console.lines().toList();
        return List.of(
                each(lines, line -> TIME + " " + line),
                each(lines, line -> "[pod/web-0/app] 2026-03-01T11:15:30.123456789+01:00 " + line),
                each(
                        lines,
                        line -> TIME + " stdout P " + line.substring(0, line.length() / 2) + "\n" + TIME + " stdout F "
                                + line.substring(line.length() / 2)),
                each(
                        lines,
                        line -> docker(line.substring(0, line.length() / 2), "stdout") + "\n"
                                + docker(line.substring(line.length() / 2) + "\r\n", "stdout")),
                "\uFEFF" + each(lines, line -> "2026-03-01T10:15:30.1234567Z \u001B[36;1m" + line + "\u001B[0m\r"),
                each(lines, line -> "build\tRun it\t" + TIME + " " + line),
                each(lines, line -> "\u001B[36mapp-1  | \u001B[0m" + TIME + " " + line + "\ndb     | ready"),
                each((BUILD + each(lines, line -> "app_1  | " + line)).lines().toList(), line -> TIME + " " + line));
    }

    private Path write(String name, String text) {
        return Fixtures.write(folder.resolve("in").resolve(name), text.getBytes(UTF_8));
    }

    private TestLake ingested() {
        TestLake lake = new TestLake(folder.resolve("lake"));
        lake.ingest(folder.resolve("in"));
        return lake;
    }

    @Test
    void everyReaderGetsWhatWasPrinted() throws IOException {
        List<String> consoles = List.of(
                hotSpot(),
                fixture("ryujit/shapes-opt-net10.summary.txt.zst"),
                fixture("openj9/client.txt"),
                fixture("benchmarkdotnet/synthetic/Shop.Carts-20240101-120000.log"),
                fixture("jmh/launch/launch.console.zst"));
        for (int at = 0; at < consoles.size(); at++) {
            write(at + "/clean.txt", consoles.get(at));
            List<String> forms = collected(consoles.get(at));
            for (int form = 0; form < forms.size(); form++) {
                write(at + "/" + form + ".log", forms.get(form));
            }
        }

        assertThat(ingested().rows("""
                SELECT format, count(DISTINCT run_id), count(DISTINCT identity), count(*) FILTER (status = 'duplicate')
                FROM files GROUP BY ALL ORDER BY 1"""))
                .containsExactly(
                        "bdn-log|1|1|8",
                        "disasm-summary|1|1|8",
                        "hotspot-print|1|1|8",
                        "jmh-log|1|1|8",
                        "openj9-text|1|1|8");
    }

    @Test
    void eachContainerIsAProcessAlsoOnAClusterAndWhenTwoPrintTheSame() throws IOException {
        List<String> lines = hotSpot().lines().toList();
        long compiles = lines.stream()
                .filter(line -> line.matches(" +\\d+ +\\d+ .*::.*(bytes\\)|native\\).*)"))
                .count();
        write("compose.log", BUILD + each(lines, line -> "app-1  | " + line + "\ndb-1   | up\napp-2  | " + line));
        List<String> later =
                fixture("hotspot-text/print-25.txt.zst").lines().limit(50).toList();
        write("pod.log", each(later, line -> TIME + " " + line));
        TestLake lake = new TestLake(folder.resolve("lake")).on(new CopyingCluster(1));
        lake.ingest(folder.resolve("in"));

        assertThat(lake.rows(FILES))
                .containsExactly(
                        "compose.log|output of app-1|hotspot-print|ok",
                        "compose.log|output of app-2|hotspot-print|ok",
                        "pod.log|null|hotspot-print|ok");
        assertThat(
                        lake.rows(
                                "SELECT count(*) FROM compilations JOIN files USING (run_id) WHERE member IS NOT NULL GROUP BY run_id"))
                .containsExactly("" + compiles, "" + compiles);
    }

    @Test
    void standardErrorDoesNotTearALineAndACutShows() {
        String start = "     20    1       3       java.lang.Object::<init> (1 bytes)";
        write(
                "cri.log",
                TIME + " stdout P " + start.substring(0, 30) + "\n" + TIME + " stderr F warning\n" + TIME + " stdout F "
                        + start.substring(30) + "\n");
        write("cut.log", docker(start.replace("20", "99") + "\n", "stdout") + "\n{\"log\":\"     2");
        write("table.md", "Method | Mean\n------ | ----\nQuick  | 12.5 ns\nMerge  | 20.5 ns\n");
        write("tree.txt", "@ 12   java.lang.String::coder (15 bytes)   inline (hot)\n");
        TestLake lake = ingested();

        assertThat(lake.rows(FILES))
                .containsExactly(
                        "cri.log|null|hotspot-print|ok",
                        "cut.log|null|hotspot-print|partial",
                        "table.md|null|bdn-table|ok");
        assertThat(lake.row("SELECT message FROM files WHERE run_id IS NULL"))
                .contains("pasted PrintInlining tree", "add -XX:+PrintCompilation");
    }

    @Test
    void aRefreshOpensWhatWasSkipped() throws IOException {
        String text = collected(hotSpot()).get(0);
        Path file = write("pod.log", "x".repeat(text.length()));
        TestLake lake = ingested();
        // The same size and time make it the file that an earlier release could not read.
        var modified = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(write("pod.log", text), modified);

        lake.ingest(file);
        assertThat(lake.rows("SELECT status FROM files")).containsExactly("skipped");
        lake.ingest(IngestOptions.defaults().withRefresh(true), file);
        assertThat(lake.rows("SELECT status FROM files")).containsExactly("ok");
    }
}
