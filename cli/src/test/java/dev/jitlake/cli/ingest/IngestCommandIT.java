package dev.jitlake.cli.ingest;

import static dev.jitlake.cli.CaptureRig.jitlake;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.jitlake.cli.CaptureRig.Ended;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The summary and the exit status of an ingest, over edits of a real log with 79 compilations. */
class IngestCommandIT {
    private static final Path FIXTURES = Path.of(System.getProperty("jitlake.home"), "fixtures/hotspot");

    @TempDir
    Path folder;

    private Path traces;
    private Path lake;
    private String log;

    @BeforeEach
    void setUp() throws IOException {
        traces = Files.createDirectory(folder.resolve("Spuren für İ"));
        lake = folder.resolve("der Süßwasser'see");
        try (InputStream in = new ZstdInputStream(Files.newInputStream(FIXTURES.resolve("c1only-17.log.zst")))) {
            log = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Test
    void whatNeedsSparkSaysSo() {
        assertThat(jitlake("ingest", "s3a://bucket/traces", "--lake", lake).err())
                .contains("s3a://bucket/traces: a URL needs --engine spark");
        assertThat(jitlake("ingest", traces, "--lake", "hdfs://node/lake").status())
                .isEqualTo(2);
        assertThat(jitlake("ingest", traces, "--lake", lake, "--master", "yarn").err())
                .contains("need --engine spark");
        assertThat(jitlake("ingest", traces, "--lake", lake, "--engine", "spark")
                        .err())
                .contains("Spark is not on the class path");
    }

    @Test
    void aPartialFileFailsOnlyAStrictIngest() throws IOException {
        Files.writeString(traces.resolve("cut.log"), log.substring(0, log.lastIndexOf("<task_done")));
        Files.writeString(traces.resolve("notes.txt"), "not a trace");

        Ended ended = jitlake("ingest", traces, "--lake", lake).succeeded();

        assertThat(ended.out()).isEmpty();
        assertThat(ended.err())
                .contains(
                        "Added 1 run", "0 ok, 1 partial, 0 duplicate, 1 skipped", "cut.log: line ", "notes.txt: not a");
        assertThat(jitlake("ingest", traces, "--lake", lake, "--strict").status())
                .isEqualTo(3);
    }

    @Test
    void aRejectedFileIsNamedEveryTimeAndTheRestIsCommitted() throws IOException {
        Files.writeString(traces.resolve("bad\u001b.log"), log.replace("</parse>", "garbage"));
        Files.copy(FIXTURES.resolve("zoo-8.log.zst"), traces.resolve("good"));

        for (int round = 0; round < 2; round++) {
            Ended ended = jitlake("ingest", traces, "--lake", lake);
            assertThat(ended.status()).isEqualTo(3);
            assertThat(ended.err()).contains("bad?.log: line ").doesNotContain("\u001b", "\tat ");
        }
        assertThat(jitlake("sql", "SELECT count(*) n FROM runs", "--format=csv", "--lake", lake)
                        .out())
                .isEqualToNormalizingNewlines("n\n1\n");
    }

    @Test
    void mistakesLeaveNoLake() {
        assertThat(jitlake("ingest", "--lake", lake).status()).isEqualTo(2);
        assertThat(jitlake("ingest", traces, "--threads=0", "--lake", lake).status())
                .isEqualTo(2);
        assertThat(jitlake("ingest", traces.resolve("typo"), "--lake", lake).status())
                .isEqualTo(1);
        assertThat(lake).doesNotExist();
    }

    @Test
    @Tag("slow")
    void theLocaleChangesNeitherRowsNorReport() throws IOException {
        Locale usual = Locale.getDefault();
        List<String> expected = answersUnder(Locale.ROOT);
        try {
            assertThat(answersUnder(Locale.GERMANY)).isEqualTo(expected);
            assertThat(answersUnder(Locale.forLanguageTag("tr-TR"))).isEqualTo(expected);
        } finally {
            Locale.setDefault(usual);
        }
    }

    private List<String> answersUnder(Locale locale) throws IOException {
        Locale.setDefault(locale);
        Path own = lake.resolve(locale.toLanguageTag());
        Path page = own.resolve("report.html");
        jitlake("ingest", FIXTURES.resolve("zoo-17.log.zst"), FIXTURES.resolve("zoo-17.jfr.zst"), "--lake", own)
                .succeeded();
        return List.of(
                jitlake("run", "inline-rate-by-size", "--format=CSV", "--lake", own)
                        .succeeded()
                        .out(),
                jitlake("run", "size-vs-time", "--lake", own).succeeded().out(),
                jitlake("report", "--out", page, "--lake", own)
                        .succeeded()
                        .out()
                        .replace("/" + own.getFileName(), ""),
                String.join(
                        "\n",
                        Files.readAllLines(page).stream()
                                .filter(line -> line.contains("<rect"))
                                .toList()));
    }
}
