package dev.jitlake.report.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.InlineTree.Site;
import dev.jitlake.jobs.tree.Trees;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.report.OneSection;
import dev.jitlake.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jobs over real traces. The expected figures were counted from the logs by a separate script. */
@Tag("slow")
class RealTracesIT {
    private static final Map<String, String> ALL_REGIMES = Map.of("regime", "all");

    @TempDir
    Path folder;

    private Analysis ingest(String... fixtures) {
        Lake lake = Lake.at(folder);
        new Ingest(lake, IngestOptions.defaults())
                .run(Stream.of(fixtures)
                        .map(name -> Path.of(System.getProperty("jitlake.home"), "fixtures", "hotspot", name + ".zst"))
                        .toList());
        return Analysis.open(lake, Selection.ALL);
    }

    private static long sum(List<Line> lines, String column) {
        return lines.stream()
                .filter(line -> line.has(column))
                .mapToLong(line -> line.integer(column))
                .sum();
    }

    @ParameterizedTest
    @CsvSource({
        "zoo-8, 228, 11545, 162072, 358, 377",
        "javac-17, 2147, 128109, 3339448, 8727, 6328",
        "bulk-17-c2, 342, 13080, 84824, 178, 345"
    })
    void theJobsAddUpToTheCountedTotals(
            String log, long compilations, long bytecode, long code, long inlined, long refused) {
        try (Analysis analysis = ingest(log + ".log")) {
            List<Line> overview =
                    analysis.run(Jobs.find("overview"), ALL_REGIMES).lines();
            assertThat(Stream.of("compilations", "bytecode_bytes", "code_bytes", "inlined")
                            .map(column -> sum(overview, column)))
                    .containsExactly(compilations, bytecode, code, inlined);
            List<Line> refusals = analysis.run(Jobs.find("inline-reasons"), ALL_REGIMES).lines().stream()
                    .filter(line -> line.is("outcome", "refused"))
                    .toList();
            assertThat(sum(refusals, "n")).isEqualTo(refused);
            long notDirect = sum(
                    refusals.stream()
                            .filter(line -> line.is("reason_class", "not direct"))
                            .toList(),
                    "n");
            for (String job : List.of("inline-rate-by-size", "inline-rate-by-root-size")) {
                List<Line> bands = analysis.run(Jobs.find(job), ALL_REGIMES).lines();
                assertThat(List.of(sum(bands, "inlined"), sum(bands, "refused")))
                        .containsExactly(inlined, refused - notDirect);
            }
        }
    }

    @Test
    void theZoosTreesAreTheKnownOnes() {
        try (Analysis analysis = ingest("zoo-25.log")) {
            assertThat(tree(analysis, "twice", 1084)).isEqualTo("1 mid [1 leaf, 7 leaf], 7 mid [1 leaf, 7 leaf]");
            assertThat(tree(analysis, "Zoo::rec", 1074))
                    .isEqualTo("11 rec [11 rec (recursive inlining is too deep), 15 leaf], 15 leaf");
            assertThat(tree(analysis, "boxing", 1091))
                    .isEqualTo("1 valueOf [28 <init> [1 <init> [1 <init>]]], 10 intValue");
            assertThat(tree(analysis, "Zoo.sizes", 1093))
                    .isEqualTo("1 medium, 5 huge (hot method too big), 19 medium (too big)");
            assertThat(sum(analysis.run(Jobs.find("deopts"), ALL_REGIMES).lines(), "n"))
                    .isEqualTo(16);
        }
    }

    private static String tree(Analysis analysis, String method, int compileId) {
        return outline(Trees.of(analysis, method, Map.of("compile_id", Integer.toString(compileId)), 1)
                .trees()
                .get(0)
                .sites());
    }

    private static String outline(List<Site> sites) {
        return sites.stream()
                .map(site -> site.decision().text("call_offset") + " "
                        + site.decision().text("callee").replaceAll(".*::", "")
                        + (site.decision().is("outcome", "refused")
                                ? " (" + site.decision().text("reason") + ")"
                                : "")
                        + (site.children().isEmpty() ? "" : " [" + outline(site.children()) + "]"))
                .collect(Collectors.joining(", "));
    }

    @Test
    void theReportMarksTheLimitsThatTheRunsHad() {
        try (Analysis analysis = ingest("bulk-25-xcomp-35.log", "bulk-25-xcomp-70.log", "zoo-8.log")) {
            assertThat(OneSection.charts(analysis).text())
                    .contains("MaxInlineSize=35 (1 run), FreqInlineSize=325 (1 run)")
                    .contains("MaxInlineSize=70 (1 run), FreqInlineSize=325 (1 run)")
                    .doesNotContain("C1MaxInlineSize=", "(2 runs)");
        }
    }

    @Test
    void aRecordingAloneSaysHowToGetSizes() {
        try (Analysis analysis = ingest("javac-25.jfr")) {
            Report report = Report.of(analysis);
            assertThat(report.notes()).anyMatch(note -> note.text().contains("--classpath"));
            assertThat(report.findings()).isNotEmpty();
        }
    }
}
