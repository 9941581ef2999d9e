package dev.jitlake.ingest.jmh;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real result files. The expected figures are JMH's own, or were counted with Python. */
class JmhTest {
    private static final Path OWN = Fixtures.HOME.resolve("fixtures/jmh");
    private static final String FILES = "SELECT parse_filename(path), status, message FROM files ORDER BY 1";

    private Path in;
    private TestLake lake;
    private String text;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        in = folder.resolve("in");
        lake = new TestLake(folder.resolve("lake"));
        text = Files.readString(OWN.resolve("jmh-1.37-gc-comp.json"));
    }

    @ParameterizedTest
    @CsvSource({
        "jmh-1.36-gc-comp.json, 2|11|0|avgt, 6|ns/op|false, 31.2596",
        "jmh-1.37-gc-comp.json, 2|11|0|avgt, 6|ns/op|false, 46.2727"
    })
    void everyRecomputedScoreAndErrorIsThatOfJmh(String name, String counts, String first, double mean)
            throws IOException {
        assertScoresOfJmh(lake, OWN.resolve(name), counts, first, mean);
    }

    static void assertScoresOfJmh(TestLake lake, Path file, String counts, String first, double mean)
            throws IOException {
        lake.ingest(file);

        assertThat(lake.row("""
                SELECT count(*) FILTER (is_recomputed), (SELECT count(*) FROM benchmark_metrics), count(*) - count(error),
                       string_agg(DISTINCT mode, ' ' ORDER BY mode), min_by(concat_ws('|', n, unit, higher_is_better), case_id)
                FROM benchmarks""")).isEqualTo(counts + "|" + first);
        List<String> rows = lake.rows("SELECT mean, coalesce(error, 'NaN') FROM benchmarks ORDER BY case_id");
        assertThat(cell(rows.get(0), 0)).isCloseTo(mean, withinPercentage(1e-3));
        JsonArray results = results(file);
        for (int i = 0; i < results.size(); i++) {
            JsonObject own = results.get(i).getAsJsonObject().getAsJsonObject("primaryMetric");
            double scale = own.get("scoreUnit").getAsString().equals("s/op") ? 1e9 : 1;
            assertThat(cell(rows.get(i), 0)).isCloseTo(scale * own.get("score").getAsDouble(), withinPercentage(1e-7));
            assertThat(cell(rows.get(i), 1))
                    .isCloseTo(scale * own.get("scoreError").getAsDouble(), withinPercentage(1e-4));
        }
        assertThat(lake.rows("SELECT name FROM benchmark_metrics WHERE name LIKE '%·%' OR name LIKE '%:%'"))
                .isEmpty();
    }

    private static JsonArray results(Path file) throws IOException {
        try (InputStream raw = Files.newInputStream(file);
                InputStream plain = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            return JsonParser.parseString(new String(plain.readAllBytes(), UTF_8))
                    .getAsJsonArray();
        }
    }

    private static double cell(String row, int index) {
        return Double.parseDouble(row.split("\\|")[index]);
    }

    @Test
    void everyModeHasItsUnitAndAHistogramItsWeights() {
        lake.ingest(OWN.resolve("jmh-1.37-modes.json"));

        assertThat(lake.rows("""
                SELECT mode, unit, higher_is_better, n, printf('%.4g %.4g %.4g', mean, median, error), is_recomputed,
                       count(*), sum(weight), warnings
                FROM benchmarks JOIN iterations USING (case_id) GROUP BY ALL ORDER BY mode"""))
                .containsExactly(
                        "sample|ns/op|false|255|2785 571 1197|true|127|255|null",
                        "ss|ns/op|false|3|2.528e+04 2.545e+04 2.427e+04|true|3|null|"
                                + "one operation per iteration, and iterations too short (0.0239 ms)",
                        "thrpt|ops/us|true|3|0.05534 0.01429 1.398|true|3|null|null");
        assertThat(lake.row("SELECT count(*), any_value(score::INT) FILTER (name = 'p0.50') FROM benchmark_metrics"))
                .isEqualTo("8|571");
    }

    @Test
    void theProfilersAreReadUnderOldAndNewNames() {
        lake.ingest(OWN.resolve("jmh-1.36-gc-comp.json"), OWN.resolve("jmh-1.37-gc-comp.json"));

        assertThat(lake.rows("""
                SELECT harness_version, params['size'], round(allocated_bytes_per_op, 4), jit_time_ns::BIGINT,
                       measured_jit_time_ns::BIGINT, score
                FROM benchmarks JOIN benchmark_metrics USING (run_id, case_id)
                WHERE method_name = 'join' AND name = 'gc.time' ORDER BY 1"""))
                .containsExactly("1.36|16|152.0003|493000000|6000000|31.0", "1.37|16|152.0051|443000000|5000000|19.0");
        assertThat(
                        lake.row(
                                "SELECT fork, iteration, allocated_bytes_per_op FROM iterations WHERE value = 158.36619759150963"))
                .isEqualTo("2|2|152.00628847024967");
        assertThat(lake.rows("SELECT DISTINCT kind, runtime, runtime_version FROM runs"))
                .containsExactly("results|hotspot|17.0.15+6-Debian-1deb12u1");
    }

    @Test
    void copiesInOtherEncodingsAndACutOneCountOnce() {
        Fixtures.write(in.resolve("a.json"), text);
        Fixtures.write(in.resolve("b/crlf.txt"), ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8));
        Fixtures.write(in.resolve("c/wide.json"), ("\uFEFF" + text).getBytes(UTF_16LE));
        Fixtures.write(
                in.resolve("d/packed.gz"),
                Fixtures.gzip(text.replaceAll("\n *", "").getBytes(UTF_8)));
        Fixtures.write(in.resolve("cut.json"), text.substring(0, text.length() - 500));
        lake.ingest(in);

        assertThat(lake.row("SELECT count(DISTINCT run_id), count(*) FROM iterations"))
                .isEqualTo("1|12");
        assertThat(lake.rows("SELECT path FROM files WHERE run_id IS NULL")).isEmpty();
    }

    @Test
    void aFileThatSharesOnlyItsFirstResultIsAnotherRun() {
        Fixtures.write(in.resolve("a.json"), text);
        Fixtures.write(in.resolve("b.json"), text.replace("158.36619759150963", "160"));
        lake.ingest(in);

        assertThat(lake.row("SELECT count(DISTINCT run_id), count(*) FROM iterations"))
                .isEqualTo("2|24");
    }

    @Test
    void aCutFileKeepsItsWholeResultsAndIsReplacedWhenItGrows() {
        Fixtures.write(in.resolve("a.json"), text.substring(0, text.indexOf("sample.Lookup.join") + 5));
        Fixtures.write(in.resolve("b.json"), text.substring(0, 900));
        lake.ingest(in);

        assertThat(lake.rows(FILES))
                .containsExactly(
                        "a.json|partial|result 2: cut short; kept the 1 before it",
                        "b.json|partial|cut short before its first result ends");
        assertThat(lake.row("SELECT method_name, complete FROM benchmarks JOIN runs USING (run_id)"))
                .isEqualTo("hashMapGet|false");

        Fixtures.write(in.resolve("a.json"), text);
        lake.ingest(in);
        assertThat(lake.row("SELECT count(DISTINCT run_id), count(*) FROM benchmarks"))
                .isEqualTo("1|2");
    }

    @Test
    void damageIsRejectedWithItsPlace() {
        Fixtures.write(in.resolve("a.json"), text.replace("158.36619759150963", "158.3x"));
        Fixtures.write(in.resolve("b.json"), text.replace("158.36619759150963", "\"fast\""));
        Fixtures.write(in.resolve("c.json"), text.replace("ns/op", "furlongs"));
        Fixtures.write(in.resolve("d.json"), text.replace("primaryMetric", "other"));
        Fixtures.write(in.resolve("e.json"), text + text);
        Fixtures.write(in.resolve("f.json"), text.replace("158.36619759150963", "1e200"));
        lake.ingest(in);

        assertThat(lake.rows(FILES))
                .satisfiesExactly(
                        a -> assertThat(a).startsWith("a.json|rejected|result 2: malformed JSON at line "),
                        b -> assertThat(b).contains("rejected|result 2", "$[1].primaryMetric.rawData[1][1]"),
                        c -> assertThat(c).contains("rejected|result 1: the unit furlongs"),
                        d -> assertThat(d).contains("rejected|result 1: primaryMetric is missing"),
                        e -> assertThat(e).contains("rejected|text follows the array"),
                        f -> assertThat(f).contains("rejected|result 2: the value 1.0E200 is too large"));
        assertThat(lake.rows("SELECT * FROM benchmarks")).isEmpty();
    }

    @Test
    void syntheticCasesWithoutRawDataOrWithInfinities() {
        Fixtures.write(in.resolve("a.json"), """
                [{"benchmark": "a.B.summary", "mode": "avgt",
                  "primaryMetric": {"score": 2.5, "scoreError": "NaN", "scoreUnit": "ms/op", "rawData": []}},
                 {"benchmark": "a.B.infinite", "mode": "avgt",
                  "primaryMetric": {"score": "+INF", "scoreUnit": "us/op", "rawData": [[1, "+INF", 3]]}}]""");
        lake.ingest(in);

        assertThat(lake.rows("SELECT mean, error, n, is_recomputed, warnings FROM benchmarks ORDER BY case_id"))
                .containsExactly(
                        "2500000.0|null|null|false|null",
                        "2000.0|null|2|true|values that are not finite are left out (1)");
    }
}
