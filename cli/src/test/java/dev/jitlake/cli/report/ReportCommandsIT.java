package dev.jitlake.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands that a report shows, as a real shell splits them. */
@Tag("slow")
class ReportCommandsIT {
    private static final String LABEL = "note=it's $HOME `id` \"a\\b\" </script> *;  !";

    private static Shell jitlake;
    private static Document page;

    @BeforeAll
    static void report(@TempDir Path folder) throws IOException {
        jitlake = new Shell(folder.resolve("lake"));
        for (String size : List.of("35", "70")) {
            jitlake.ok(
                    "ingest",
                    Shell.hotspot("bulk-25-xcomp-" + size + ".log"),
                    "--label",
                    "size=" + size,
                    "--label",
                    LABEL);
        }
        Path file = folder.resolve("report.html");
        jitlake.ok("report", "--where", LABEL, "--base", "size=35", "--head", "size=70", "--out", file);
        page = Jsoup.parse(file);
    }

    /** The arguments of each command in some markup. */
    private static List<List<String>> commands(List<Element> parts) throws IOException {
        StringBuilder script = new StringBuilder("jitlake() { for word; do cat <<END\n$word\nEND\ndone; echo; }\n");
        parts.forEach(part ->
                script.append(part.selectFirst(".command code").wholeText()).append('\n'));
        byte[] words = new ProcessBuilder("sh", "-c", script.toString())
                .start()
                .getInputStream()
                .readAllBytes();
        return Stream.of(new String(words, UTF_8).split("\n\n"))
                .distinct()
                .map(command -> command.lines().toList())
                .toList();
    }

    @Test
    void everyFigureAndTableHasACommandThatRunsOnTheReportsRuns() throws IOException {
        List<List<String>> commands = commands(page.select("figure.card, details.card, .headline"));

        assertThat(commands.stream().map(command -> command.get(1)))
                .contains("diff-methods", "sweep", "size-density", "overview");
        for (List<String> command : commands) {
            assertThat(command).containsSequence("--where", LABEL);
            String csv = jitlake.ok(Stream.concat(command.stream(), Stream.of("--format", "csv"))
                            .toArray())
                    .out();
            if (command.get(1).equals("costliest-compilations")) {
                assertThat(csv)
                        .containsSubsequence(page.select("#table-costliest-compilations td a")
                                .eachText());
            }
        }
    }
}
