package dev.jitlake.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.Trees;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jobs over real .NET traces. The expected figures were counted from the events by a separate decoder. */
class DotnetJobsIT {
    private static final Path FIXTURES = Path.of(System.getProperty("jitlake.home"), "fixtures");
    private static final String[] STATS = {"methods_jitted", "methods_tiered", "jit_allocated_bytes", "code_bytes"};

    @TempDir
    Path folder;

    private Analysis ingest(String... files) {
        Lake lake = Lake.at(folder);
        new Ingest(lake, IngestOptions.defaults().withAssemblies(List.of(FIXTURES.resolve("dotnet/sizes"))))
                .run(Stream.of(files)
                        .map(file -> FIXTURES.resolve(file + ".zst"))
                        .toList());
        return Analysis.open(lake, Selection.ALL);
    }

    private static List<String> run(Analysis analysis, String job, Map<String, String> parameters, String... columns) {
        return analysis.run(Jobs.find(job), parameters).lines().stream()
                .map(line -> cells(line, columns))
                .toList();
    }

    private static String cells(Line line, String... columns) {
        return Stream.of(columns)
                .map(column -> String.valueOf(line.get(column)))
                .collect(Collectors.joining("|"));
    }

    @Test
    void jitStatsAreTheRuntimesOwnLessTheRecordersWithOrWithoutAFilter() {
        try (Analysis analysis = ingest(
                "dotnet/shapes-tiered-net10.nettrace",
                "dotnet/shapes-tiered-net8.nettrace",
                "dotnet/shapes-tiered-net6.nettrace")) {
            List<String> expected = analysis.sql("""
                    SELECT concat_ws('|', jitted - count(*), tiered, allocated - sum(allocated_bytes), code - sum(code_bytes)) AS figures
                    FROM (VALUES ('10.0.12', 122, 59, 16596, 14790), ('8.0.15', 112, 56, 9728, 8114), ('6.0.36', 80, 27, 10400, 8991))
                        AS counted(runtime_version, jitted, tiered, allocated, code)
                    JOIN runs USING (runtime_version) JOIN compilations USING (run_id) WHERE regime = 'recorder'
                    GROUP BY jitted, tiered, allocated, code ORDER BY jitted DESC""").lines().stream()
                    .map(line -> cells(line, "figures"))
                    .toList();
            assertThat(expected).hasSize(3);
            for (Map<String, String> filter : List.of(Map.<String, String>of(), Map.of("exclude", "Nothing"))) {
                assertThat(run(analysis, "jit-stats", filter, STATS)).isEqualTo(expected);
            }
        }
    }

    /** Counted in the JIT's own list, from Main on. */
    @Test
    void filtersTakeWholeNamespaces() {
        try (Analysis analysis = ingest("dotnet/shapes-tiered-net10.nettrace")) {
            assertThat(run(analysis, "jit-stats", Map.of(), "code_bytes", "tiers"))
                    .containsExactly("11265|MinOpts: 1, FullOpts: 2, Tier0: 36, Tier1: 29, Tier1-OSR: 1,"
                            + " Instrumented Tier0: 28, Instrumented Tier1: 4");
            Map<Map<String, String>, Integer> counted = Map.of(
                    Map.of(), 101,
                    Map.of("include", "Shapes"), 93,
                    Map.of("include", "System, Shapes"), 100,
                    Map.of("exclude", "System"), 94,
                    Map.of("include", "System,Shapes", "exclude", "Shapes"), 7,
                    Map.of("include", "Sys"), 0);
            counted.forEach((filter, methods) -> {
                assertThat(run(analysis, "jit-stats", filter, "methods_jitted")).containsExactly(methods.toString());
                assertThat(run(analysis, "methods-jitted", filter, "method")).hasSize(methods);
            });
            assertThat(run(analysis, "methods-jitted", Map.of(), "method", "tier_name", "inline_count"))
                    .containsSequence(
                            "Shapes.P::Tree|Tier0|0", "Shapes.P::Tree|Instrumented Tier0|0", "Shapes.P::Tree|Tier1|8");
        }
    }

    @Test
    void tailCallsAreCountedByKindAndReason() {
        try (Analysis analysis = ingest("dotnet/bulk-uri-net10-default.nettrace")) {
            Map<String, Long> counts =
                    analysis.run(Jobs.find("tail-call-reasons"), Map.of("regime", "all")).lines().stream()
                            .collect(Collectors.toMap(
                                    line -> cells(line, "succeeded", "kind", "reason"),
                                    line -> line.integer("n"),
                                    Long::sum));
            assertThat(counts)
                    .hasSize(13)
                    .containsEntry("false|null|Local address taken", 54L)
                    .containsEntry("false|null|Caller is marked as NoInlining", 24L)
                    .containsEntry("true|jump|null", 288L)
                    .containsEntry("true|loop|null", 3L);
        }
    }

    @Test
    void aCachedRefusalStandsUnderItsCause() {
        try (Analysis analysis = ingest("dotnet/shapes-opt-net10.nettrace")) {
            assertThat(run(analysis, "inline-reasons", Map.of(), "reason", "cached_cause", "reason_class", "flag"))
                    .contains(
                            "too many il bytes|null|too large|JitExtDefaultPolicyMaxIL",
                            "noinline per IL/cached result|too many il bytes|too large|JitExtDefaultPolicyMaxIL",
                            "noinline per IL/cached result|marked NoInlining|annotation|null");
        }
    }

    @Test
    void aTreeIsDrawnWithCausesAndAGenericTypeIsFoundByItsName() {
        try (Analysis analysis = ingest("dotnet/shapes-tiered-net10.nettrace")) {
            assertThat(Trees.of(analysis, "P::Tree", Map.of(), 1).trees().get(0).draw())
                    .startsWith("Shapes.P::Tree  int32  (int32)")
                    .containsSequence(
                            "├─ Shapes.P::Top (14 B)  inlined",
                            "│  ├─ Shapes.P::Never (4 B)  refused: noinline per IL/cached result (marked NoInlining)",
                            "│  └─ Shapes.P::Mid (16 B)  inlined");
            for (String name : List.of("Box::Get", "Shapes.Box.Get")) {
                assertThat(Trees.of(analysis, name, Map.of(), 20).trees())
                        .extracting(tree -> tree.root().text("root"))
                        .containsOnly("Shapes.Box`1[System.Int32]::Get", "Shapes.Box`1[System.__Canon]::Get");
            }
        }
    }

    /** The log has 2,147 successful tasks with 3,339,448 bytes of code. */
    @Test
    void hotSpotHasStatisticsAndAListButNoTailCalls() {
        try (Analysis analysis = ingest("hotspot/javac-17.log")) {
            assertThat(run(
                            analysis,
                            "jit-stats",
                            Map.of(),
                            "n_timed",
                            "methods_tiered",
                            "jit_allocated_bytes",
                            "code_bytes"))
                    .containsExactly("2147|263|null|3339448");
            assertThat(run(analysis, "methods-jitted", Map.of(), "method")).hasSize(2147);
            assertThat(run(
                            analysis,
                            "methods-jitted",
                            Map.of("include", "java.util", "exclude", "java.util.zip"),
                            "method"))
                    .hasSize(363);
            assertThat(run(analysis, "tail-call-reasons", Map.of(), "n")).isEmpty();
        }
    }
}
