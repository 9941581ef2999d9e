package dev.jitlake.ingest.bdn;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.schemas.BenchmarkRow;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Single synthetic exports, clean and as users save them. */
class SyntheticExportsTest {
    private static List<String> cells(List<BenchmarkRow> rows) {
        return rows.stream().map(new Gson()::toJson).toList();
    }

    @ParameterizedTest
    @EnumSource
    void everyExportGivesTheSameCases(Carts export) throws IOException {
        List<BenchmarkRow> cases = Carts.read(export.text());
        assertThat(cases.subList(0, 4))
                .extracting(row -> row.methodName + row.params + " " + row.job + " " + row.allocatedBytesPerOp)
                .containsExactly(
                        "Parse{} DefaultJob 4.2374296E7",
                        "Check{} DefaultJob 7694544.0",
                        "Add \"items\"{Size=10} DefaultJob 0.0",
                        "Add \"items\"{Size=1000} DefaultJob 4096.0");
        assertThat(cases.get(0).mean).isCloseTo(193.7103e6, within(50.0));
        assertThat(cases.get(0).error).isCloseTo(1.8455e6, within(50.0));
        assertThat(cases.get(0).stddev).isCloseTo(1.7263e6, within(50.0));
        assertThat(cases.get(0).warnings).isNull();
        assertThat(cases.get(3).mean).isEqualTo(1130);
        assertThat(cases.stream().skip(4).map(row -> row.mean + " " + row.warnings))
                .isEqualTo(export == Carts.MEASUREMENTS ? List.of() : List.of("null no result: the case failed"));
    }

    @ParameterizedTest
    @EnumSource(names = {"FULL_JSON", "LOG", "MEASUREMENTS"})
    void aDoubtfulCaseHasAllThreeWarnings(Carts export) throws IOException {
        BenchmarkRow check = Carts.read(export.text()).get(1);
        // Two separate peaks of 63 and 26 values, left of 100 iterations.
        assertThat(check.mvalue).isCloseTo(2.0 * (63 + 26) / 63, within(1e-12));
        assertThat(check.firstCallNs).isEqualTo(700e6);
        assertThat(check.warnings)
                .isEqualTo("several modes (MValue 2.83); one operation per iteration, and iterations too short"
                        + " (8.7002 ms); iteration limit reached (100)");
    }

    @ParameterizedTest
    @CsvSource({"IterationCount=100, false", "MaxIterationCount=200, false", "MaxIterationCount=100, true"})
    void theLimitIsTheJobsOwn(String setting, boolean warns) throws IOException {
        BenchmarkRow check = Carts.read(Carts.LOG.text().replace(": DefaultJob", ": Job-ABCDEF(" + setting + ")"))
                .get(1);
        assertThat(check.job).isEqualTo(setting);
        assertThat(check.warnings.contains("iteration limit")).isEqualTo(warns);
    }

    @Test
    void anAtlassianTableIsReadWithItsBoldRows() throws IOException {
        assertThat(Carts.read("""
                        {noformat}
                        BenchmarkDotNet v0.13.12, Ubuntu 22.04
                        {noformat}
                        ||Method ||Glob ||      Mean ||
                        | *Quick* | *a* | *12.50 ns* |
                        |        |      |            |
                        | Merge  | *b*  |   20.25 ns |
                        """))
                .extracting(row -> row.benchmark + " " + row.params + " " + row.mean)
                .containsExactly("Quick {Glob=a} 12.5", "Merge {Glob=*b*} 20.25");
    }

    @Test
    void aQuotedCellMayHoldLineBreaks() throws IOException {
        assertThat(Carts.read("Method;Text;Mean\nA;5\" disk;1.5 ns\nB;\"say \"\"x\"\"\r\n\r\n> y;z\";2.5 ns\n"))
                .extracting(row -> row.params.get("Text") + " " + row.mean)
                .containsExactly("5\" disk 1.5", "say \"x\"\n\n> y;z 2.5");
    }

    @Test
    void onlyKnobsAreKeptAndADigestTellsJobsApart() throws IOException {
        String first = jobWith("EnvironmentVariables=DOTNET_TieredPGO=0,DB=Server=x,1433;Password=one, LaunchCount=1");
        String second = jobWith("EnvironmentVariables=DOTNET_TieredPGO=0,DB=Server=x,1433;Password=two, LaunchCount=1");
        assertThat(List.of(first, second))
                .doesNotHaveDuplicates()
                .allMatch(job -> job.matches("EnvironmentVariables=DOTNET_TieredPGO=0,#\\w{8}, LaunchCount=1"));
    }

    private static String jobWith(String settings) throws IOException {
        return Carts.read(Carts.LOG.text().replace(": DefaultJob", ": Job-ABCDEF(" + settings + ")"))
                .get(1)
                .job;
    }

    @Test
    void jitStatisticsComeFromALogsSummaryAndFromJsonMetrics() throws IOException {
        String metrics = """
                "Metrics":[{"Value":1102,"Descriptor":{"Id":"MethodsJittedDescriptor"}},
                {"Value":214,"Descriptor":{"Id":"MethodsTieredDescriptor"}},
                {"Value":221736,"Descriptor":{"Id":"JitAllocatedMemoryDescriptor"}}],"Memory":""";
        for (String text : List.of(Carts.LOG.text(), Carts.FULL_JSON.text().replace("\"Memory\":", metrics))) {
            assertThat(Carts.read(text))
                    .extracting(row -> row.methodsJitted, row -> row.methodsTiered, row -> row.jitAllocatedBytes)
                    .startsWith(tuple(1102L, 214L, 221736L));
        }
    }

    @ParameterizedTest
    @EnumSource
    void lineEndsAndByteOrderMarksChangeNothing(Carts export) throws IOException {
        String text = export.text();
        for (byte[] saved : List.of(
                text.replace("\n", "\r\n").getBytes(UTF_8),
                text.replace('\n', '\r').getBytes(UTF_8),
                text.stripTrailing().getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_8),
                text.getBytes(UTF_16))) {
            assertThat(cells(Carts.read(saved))).isNotEmpty().isEqualTo(cells(Carts.read(text)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {";", "\t", "|"})
    void anotherSeparatorReadsTheSame(String separator) throws IOException {
        Pattern outsideQuotes = Pattern.compile(",(?=[^\"\n]*(\"[^\"\n]*\"[^\"\n]*)*\n)");
        for (Carts export : List.of(Carts.CSV, Carts.MEASUREMENTS)) {
            assertThat(cells(Carts.read(outsideQuotes.matcher(export.text()).replaceAll(separator))))
                    .isEqualTo(cells(Carts.read(export.text())));
        }
    }

    @Test
    void aLogFromACiServerReadsTheSame() throws IOException {
        String decorated = Carts.LOG.text().replaceAll("(?m)^", "\u001B[36m");
        assertThat(cells(Carts.read(decorated))).isEqualTo(cells(Carts.read(Carts.LOG.text())));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            1,485.79 ms  @ 1,102 ms @ 1485790000 @ 1102000000
            1.485,79 ms  @ 1,102 ms @ 1485790000 @ 1102000
            1 485,79 ms  @ 1,102 ms @ 1485790000 @ 1102000
            1.546 ms     @ 1.102 μs @ 1546000    @ 1102
            **2.5 µs**   @ 0.5 us   @ 2500       @ 500
            1.500 m      @ 0.25 s   @ 9e10       @ 25e7
            """)
    void theDecimalMarkIsSettledPerTable(String mean, String error, double meanNs, double errorNs) throws IOException {
        assertThat(Carts.read("| Method | Mean | Error |\n|--|--|--|\n| A | " + mean + " | " + error + " |\n"))
                .extracting(row -> row.mean, row -> row.error)
                .containsExactly(tuple(meanNs, errorNs));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            1,102 ms;2,345 ms   @ line 2: Mean "1,102 ms" is ambiguous
            1.5 ms;0,25 ms      @ line 2: Error "0,25 ms" has a decimal comma, but Mean "1.5 ms" in line 2 has a
            1.5 ms;0.25         @ line 2: Error "0.25" is not a time with its unit
            1.5 ms;1,23,4.5 ms  @ line 2: Error "1,23,4.5 ms" is not a time
            1.5 ms;0;25 ms      @ line 2: a row has 4 cells for 3 columns
            """)
    void aDoubtfulNumberIsRefusedByName(String cells, String message) {
        assertThatThrownBy(() -> Carts.read("Method;Mean;Error\nA;" + cells + "\n"))
                .isInstanceOf(CorruptTraceException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void aBadFirstRowIsNotPassedOver() {
        assertThatThrownBy(() -> Carts.read("Method;Mean\nA;fast\nB;1.5 ms\n"))
                .hasMessage("line 2: Mean \"fast\" is not a time with its unit");
    }

    @Test
    void columnsMayBeReversedAndATotalAdded() throws IOException {
        assertThat(Carts.read("Gen0;Error;Mean;Size;Method\n0.5;0.25 ns;1.50\u00A0ns;7;A\n0.5;;;7;Total\n"))
                .extracting(row -> row.benchmark + row.params + row.mean + " " + row.error)
                .containsExactly("A{Size=7}1.5 0.25");
    }

    @Test
    void aPastedTableCanHaveUnitsInItsHeadingsAndParametersOfAnyName() throws IOException {
        String pasted = """
                Method\tRuntime\tIterations\tMean [µs]\tRatio\tAllocated [KB]\tCode Size
                A\t.NET 9.0\t50\t1.25\t1.00\t1.5\t1,204 B
                """;
        assertThat(Carts.read(pasted.getBytes(ISO_8859_1)))
                .extracting(row ->
                        List.of(row.job, row.params, row.mean, row.allocatedBytesPerOp, row.codeBytes) + " " + row.n)
                .containsExactly("[Runtime=.NET 9.0, {Iterations=50}, 1250.0, 1536.0, 1204] null");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# Notes\n\nThe method, and the mean, are below.\n\n| Method | Mean |\n|--|--|\n| median polish | 3.5 |\n",
                "method,mean,sd\nols,1.5,0.2\nridge,NA,NA\n",
                "{\"Benchmarks\": [\"a\"], \"name\": \"app\"}",
                "// Benchmark: Carts.Add: quick\nclass Carts {}\n"
            })
    void anOrdinaryFileIsNoExport(String text) throws IOException {
        assertThat(Carts.read(text)).isEmpty();
    }

    @Test
    void aCaseThatLostALineTakesNoFigures() throws IOException {
        List<BenchmarkRow> cases = Carts.read(Carts.LOG.text().replaceFirst("WorkloadResult +7: ", "noise"));
        assertThat(cases.get(0).mean).isNull();
        assertThat(cases.get(0).warnings).isEqualTo("no result: its lines in the log are damaged");
        assertThat(cases.get(1).n).isEqualTo(89);
        assertThat(Carts.read(Carts.MEASUREMENTS.text().replaceFirst(".*,Result,7,.*\n", "")))
                .extracting(row -> row.n)
                .containsExactly(null, 89, 5, 5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            // Benchmark: Carts.Parse @ line 4: a case starts whose name cannot be read
            Mean = 193710             @ Parse has results, but no line of statistics
            """)
    void aTornLineAroundACaseIsALoss(String start, String loss) throws IOException {
        byte[] torn =
                Carts.LOG.text().replace(start, "  7: JIT compiled Sys" + start).getBytes(UTF_8);
        try (Content content = Carts.sourceOf(torn).open()) {
            Export log = Exports.read(content, false).get(0);
            assertThat(log.measured()).hasSize(3);
            assertThat(log.losses).singleElement().asString().endsWith(loss);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"// ", "    ///   ", "> "})
    void aTableInACommentOrAQuotationReadsTheSame(String margin) throws IOException {
        assertThat(cells(Carts.read(Carts.MARKDOWN.text().replaceAll("(?m)^", margin))))
                .isEqualTo(cells(Carts.read(Carts.MARKDOWN.text())));
    }

    @ParameterizedTest
    @EnumSource
    void aCutLosesFiguresButChangesNone(Carts export) throws IOException {
        byte[] bytes = export.text().getBytes(UTF_8);
        List<BenchmarkRow> whole = Carts.read(bytes);
        Random random = new Random(7);
        int compared = 0;
        for (int i = 0; i < 120; i++) {
            try {
                for (BenchmarkRow row : Carts.read(Arrays.copyOf(bytes, random.nextInt(bytes.length)))) {
                    BenchmarkRow original = whole.get(row.caseId - 1);
                    assertThat(row.mean).isIn(null, original.mean);
                    assertThat(row.stddev).isIn(null, original.stddev);
                    assertThat(row.allocatedBytesPerOp).isIn(null, original.allocatedBytesPerOp);
                    compared += row.mean == null ? 0 : 1;
                }
            } catch (NothingCompleteException e) {
                assertThat(e).hasMessageEndingWith("no case is complete");
            }
        }
        assertThat(compared).isGreaterThan(20);
    }

    @ParameterizedTest
    @EnumSource
    void damageIsNamedAndNeverAFault(Carts export) throws IOException {
        Random random = new Random(11);
        for (int i = 0; i < 60; i++) {
            byte[] bytes = export.text().getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] = (byte) "0\n,|\"-:{x.".charAt(random.nextInt(10));
            try {
                assertThat(Carts.read(bytes)).allMatch(row -> row.mean == null || Double.isFinite(row.mean));
            } catch (CorruptTraceException | NothingCompleteException e) {
                assertThat(e.getMessage()).containsPattern("^(line |case |damaged JSON|\\$)");
            }
        }
    }
}
