package dev.jitlake.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.tree.Trees;
import dev.jitlake.lake.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jobs over real .NET traces. The expected figures were counted from the events by a separate decoder. */
class DotnetJobsTest {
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
        return analysis.run(job, parameters).result().lines().stream()
                .map(line -> cells(line, columns))
                .toList();
    }

    private static String cells(Line line, String... columns) {
        return Stream.of(columns)
                .map(column -> String.valueOf(line.get(column)))
                .collect(Collectors.joining("|"));
    }

    @Test
    void jitStatsAreTheRuntimesOwnWithOrWithoutAFilter() {
        try (Analysis analysis = ingest(
                "dotnet/shapes-tiered-net10.nettrace",
                "dotnet/shapes-tiered-net8.nettrace",
                "dotnet/shapes-tiered-net6.nettrace")) {
            for (Map<String, String> filter : List.of(Map.<String, String>of(), Map.of("exclude", "Nothing"))) {
                assertThat(run(analysis, "jit-stats", filter, STATS))
                        .containsExactly("122|59|16596|14790", "112|56|9728|8114", "80|27|10400|8991");
            }
        }
    }

    @Test
    void filtersTakeWholeNamespaces() {
        try (Analysis analysis = ingest("dotnet/shapes-tiered-net10.nettrace")) {
            assertThat(run(analysis, "jit-stats", Map.of(), "jit_time_ns", "tiers"))
                    .containsExactly("48778506|MinOpts: 1, FullOpts: 15, Tier0: 46, Tier1: 29, Tier1-OSR: 1,"
                            + " Instrumented Tier0: 26, Instrumented Tier1: 4");
            Map<Map<String, String>, Integer> counted = Map.of(
                    Map.of(), 122,
                    Map.of("include", "Shapes"), 93,
                    Map.of("include", "System, Shapes"), 109,
                    Map.of("exclude", "System"), 106,
                    Map.of("include", "System,Shapes", "exclude", "Shapes"), 16,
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
            assertThat(run(analysis, "tail-call-reasons", Map.of(), "succeeded", "kind", "reason", "n"))
                    .hasSize(13)
                    .startsWith("false|null|Local address taken|54", "false|null|Caller is marked as NoInlining|24")
                    .endsWith("true|jump|null|288", "true|loop|null|3");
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
