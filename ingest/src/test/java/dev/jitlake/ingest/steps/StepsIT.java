package dev.jitlake.ingest.steps;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.LoneTrace;
import dev.jitlake.ingest.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Synthetic steps, spelt as docs/formats.md has them, of real traces. */
class StepsIT {
    private static final Path LOG = Fixtures.path("zoo-25.log");
    private static final Path NETTRACE = Fixtures.HOME.resolve("fixtures/dotnet/shapes-opt-net10.nettrace.zst");
    private static final String STEPS = "SELECT step, status, size_delta_bytes, time_delta_ns, time_delta_stderr_ns,"
            + " features['calls'], s.site_id = i.site_id FROM inline_steps s"
            + " JOIN inlines i USING (run_id, compile_id, ordinal) ORDER BY 1";
    private static final List<String> STORED =
            List.of("1|measured|-28|42|9|3.0|true", "2|not_alone|null|null|null|null|true");

    private static String ofLog;
    private static String ofNettrace;

    @TempDir
    Path folder;

    @BeforeAll
    static void writeSteps(@TempDir Path scratch) {
        TestLake lake = new TestLake(scratch);
        lake.ingest(LOG, NETTRACE);
        ofLog = steps(lake, "hotspot", LOG);
        ofNettrace = steps(lake, "coreclr", NETTRACE);
    }

    private static String steps(TestLake lake, String runtime, Path trace) {
        String[] site = lake.row("SELECT compile_id, min(ordinal), min_by(full_name, ordinal), max(ordinal),"
                        + " max_by(full_name, ordinal) FROM inlines i JOIN runs USING (run_id)"
                        + " JOIN methods m ON m.run_id = i.run_id AND method_id = callee_id"
                        + " WHERE outcome = 'inlined' AND runtime = '" + runtime
                        + "' GROUP BY 1 HAVING count(*) = 2 ORDER BY 1 LIMIT 1")
                .split("\\|");
        return """
                {"format":"marginal-steps","version":1,"runtime":"%s","trace":"%s","roots":1}
                {"compile_id":%s,"natural_code_bytes":212,"whole_code_bytes":220,"inlines_left_out":4,"steps":[\
                {"ordinal":%s,"callee":"%s","status":"measured","code_bytes_before":240,"size_delta_bytes":-28,\
                "time":{"before_ns":810,"delta_ns":42,"stderr_ns":9,"repeats":5},"features":{"calls":3}},\
                {"ordinal":%s,"callee":"%s","status":"not_alone","size_delta_bytes":8,"features":{}}]}
                """.formatted(
                        runtime, LoneTrace.of(trace).probe().identity(), site[0], site[1], site[2], site[3], site[4]);
    }

    @Test
    void joinsItsTraceWhenEitherComesLater() {
        Path steps = Fixtures.write(folder.resolve("a/other-name.gz"), Fixtures.gzip(ofLog.getBytes(UTF_8)));
        TestLake late = new TestLake(folder.resolve("late"));
        late.ingest(LOG, Fixtures.path("zoo-25.jfr"), Fixtures.path("zoo-21.log"));
        late.ingest(steps);
        assertThat(late.rows(STEPS)).isEqualTo(STORED);
        assertThat(late.row("SELECT natural_code_bytes, whole_code_bytes, is_natural_size, inlines_left_out,"
                        + " instrumentation FROM step_roots JOIN runs USING (run_id)"))
                .isEqualTo("212|220|false|4|log+jfr");

        TestLake early = new TestLake(folder.resolve("early"));
        early.ingest(steps);
        assertThat(early.row("SELECT status, message FROM files")).startsWith("partial|has steps of 1 root");
        early.ingest(LOG, Fixtures.path("zoo-25.jfr"), Fixtures.path("zoo-21.log"));
        assertThat(early.digest()).isEqualTo(late.digest());
        assertThat(early.row("SELECT DISTINCT status FROM files")).isEqualTo("ok");
    }

    @Test
    void isReadFromAnArchiveAndAsWindowsSavesIt() throws IOException {
        Path archive = folder.resolve("steps.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.putNextEntry(new ZipEntry("steps.txt"));
            zip.write(ofNettrace.replace("\n", "\r\n").getBytes(UTF_16));
        }
        TestLake lake = new TestLake(folder.resolve("lake"));
        lake.ingest(archive, NETTRACE);
        assertThat(lake.rows(STEPS)).isEqualTo(STORED);
        assertThat(lake.row("SELECT runtime, complete FROM runs")).isEqualTo("coreclr|true");
    }

    @Test
    void aDamagedFileSaysWhyAndLeavesTheTraceItsRows() {
        assertThat(outcome(ofLog.substring(0, ofLog.length() - 20)))
                .isEqualTo("partial|line 2: the file stops early; kept 0 of 1 root");
        assertThat(outcome(ofLog.replaceFirst("::", "::x")))
                .isEqualTo("partial|left out 1 root whose inlines the trace does not show");
        assertThat(outcome(ofLog.replace("\"code_bytes_before\":240,", "")))
                .startsWith("rejected|line 2: not a root of a steps file");
        assertThat(outcome(ofLog.replace("\"version\":1", "\"version\":2")))
                .isEqualTo("rejected|a steps file of version 2, and this jitlake reads 1");
    }

    private String outcome(String steps) {
        Path own = folder.resolve(Integer.toHexString(steps.hashCode()));
        TestLake lake = new TestLake(own.resolve("lake"));
        lake.ingest(LOG, Fixtures.write(own.resolve("steps.jsonl"), steps.getBytes(UTF_8)));
        assertThat(lake.row("SELECT count(*) > 0, (SELECT count(*) FROM inline_steps) FROM inlines"))
                .isEqualTo("true|0");
        return lake.row("SELECT status, message FROM files WHERE path LIKE '%.jsonl'");
    }

    @Test
    void aTimeIsTheMeanOfPairedDifferences() {
        // The differences 10, 20 and 60 have the mean 30 and the variance 700.
        assertThat(TimeDelta.between(new long[] {100, 500, 300}, new long[] {110, 520, 360}))
                .isEqualTo(new TimeDelta(300, 30, 15L, 3));
        assertThat(TimeDelta.between(new long[] {100}, new long[] {90})).isEqualTo(new TimeDelta(100, -10, null, 1));
    }
}
