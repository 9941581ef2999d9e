package dev.jitlake.report.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The parameters {@code include} and {@code exclude}, on real traces and a synthetic limit sweep. */
@Tag("slow")
class NamespacesIT {
    private static final Path FIXTURES = Path.of(System.getProperty("jitlake.home"), "fixtures");
    private static final Set<String> WITHOUT_METHODS =
            Set.of("benchmarks", "benchmark-diff", "jitserver-messages", "code-cache");
    private static final Set<String> TESTED_APART =
            Set.of("hot-methods", "hot-tiers", "hot-refusals", "costliest-callees", "what-if");
    private static final Map<String, String> REQUIRED =
            Map.of("base", "FreqInlineSize=20", "head", "FreqInlineSize=100", "flag", "FreqInlineSize", "value", "50");

    private static Analysis analysis;
    private static Map<String, Result> ofNoMethod;
    private static Map<String, Result> ofAllMethods;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        Lake lake = Lake.at(folder);
        add(lake, Map.of("target", "zoo", "date", "1"), "hotspot/c2only-25.log.zst");
        add(lake, Map.of("target", "javac"), "hotspot/javac-25.log.zst", "hotspot/javac-25.jfr.zst");
        add(
                lake,
                Map.of(),
                "dotnet/shapes-opt-net10.nettrace.zst",
                "openj9/local.vlog",
                "openj9/client.txt",
                "ryujit/synthetic");
        add(lake, Map.of("from", "jmh"), "jmh/sweep.tar.zst");
        analysis = Analysis.open(lake, Selection.ALL);
        ofNoMethod = runAll("include");
        ofAllMethods = runAll("exclude");
    }

    private static void add(Lake lake, Map<String, String> labels, String... files) {
        new Ingest(lake, IngestOptions.defaults().withLabels(labels))
                .run(Stream.of(files).map(FIXTURES::resolve).toList());
    }

    @AfterAll
    static void close() {
        analysis.close();
    }

    static Stream<String> jobs() {
        return Jobs.builtIn().stream()
                .map(Job::name)
                .filter(name -> !WITHOUT_METHODS.contains(name) && !TESTED_APART.contains(name));
    }

    private static Result run(Analysis runs, String name, String... namesAndValues) {
        Job job = Jobs.find(name);
        Map<String, String> parameters = new HashMap<>();
        job.parameters().stream()
                .filter(parameter -> parameter.defaultValue() == null)
                .forEach(parameter -> parameters.put(parameter.name(), REQUIRED.get(parameter.name())));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            parameters.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        // The rows alone, as each note takes a query.
        return Result.of(runs.stream(job, parameters).rows());
    }

    /** All jobs under one choice, those of the same runs together, because each change defines the views anew. */
    private static Map<String, Result> runAll(String parameter) {
        Map<String, Result> answers = new HashMap<>();
        jobs().collect(groupingBy(NamespacesIT::selectorsOf)).forEach((selectors, jobs) -> {
            Analysis runs = analysis.where(selectors.toArray(String[]::new));
            jobs.forEach(job -> answers.put(job, run(runs, job, parameter, "no.such")));
        });
        return answers;
    }

    private static List<String> selectorsOf(String job) {
        return switch (job) {
            case "tradeoff", "sweep", "diff", "diff-methods", "diff-sites", "what-if-check" -> List.of("from=jmh");
            case "deopts", "frame-types", "phases" -> List.of("target=javac");
            default -> List.of("from!=jmh", "target!=javac");
        };
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void aJobLosesItsFiguresWithItsMethods(String job) {
        Result none = ofNoMethod.get(job);
        Result all = ofAllMethods.get(job);

        switch (job) {
            case "jit-stats" -> assertThat(cells(none, "methods_jitted")).isSubsetOf("0", "null");
            case "tradeoff" ->
                assertThat(cells(none, "code_bytes")).isSubsetOf("0", "null").isNotEqualTo(cells(all, "code_bytes"));
            default -> assertThat(none.lines()).isEmpty();
        }
        assumeFalse(all.lines().isEmpty(), "the fixtures give this job no rows to lose");
    }

    @Test
    void aUsersJobOnThePlainTablesGoesByTheRootAndTheNextQuerySeesAllAgain(@TempDir Path folder) throws IOException {
        String count = "SELECT count(*) FROM inlines_named";
        String file = Files.writeString(folder.resolve("mine.sql"), count).toString();
        List<String> expected =
                cells(analysis.sql(count + " WHERE root LIKE 'java.%' AND root NOT LIKE 'java.util.%'"));
        List<String> all = cells(analysis.sql(count));

        assertThat(cells(run(analysis, file, "include", "java.*, it's", "exclude", "java.util,java.lan")))
                .isEqualTo(expected)
                .doesNotContain("0")
                .isNotEqualTo(all);
        assertThat(cells(analysis.sql(count))).isEqualTo(all);
        assertThat(analysis.run(Jobs.find(file), Map.of("include", "java")).notes())
                .extracting(Note::code)
                .contains("namespaces");
    }

    @Test
    void aUsersOwnParameterOfThatNameKeepsItsMeaning(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("own.sql"),
                "-- param: include text\nSELECT DISTINCT compiler FROM compilations WHERE compiler = :include");
        assertThat(cells(run(analysis, file.toString(), "include", "c2"))).containsExactly("c2");
    }

    @ParameterizedTest
    @CsvSource({
        "hot-methods, method, cpu_share",
        "hot-tiers, method, below_top_share",
        "hot-refusals, caller, sample_share",
        "costliest-callees, callee, share"
    })
    void aRankingGoesByTheMethodThatItNamesAndKeepsItsShares(String job, String method, String share) {
        Analysis javac = analysis.where("target=javac");
        List<String> all = cells(run(javac, job, "top", "100000"), method, share);

        assertThat(cells(run(javac, job, "top", "100000", "include", "java.util"), method, share))
                .isNotEmpty()
                .hasSizeLessThan(all.size())
                .isEqualTo(
                        all.stream().filter(row -> row.startsWith("java.util.")).toList());
    }

    @Test
    void aReplayPredictsTheChosenRootsAsItDoesAmongAll() {
        Analysis runs = analysis.where("target=zoo");
        Function<List<String>, Long> total = choice -> run(
                        runs,
                        "what-if",
                        Stream.concat(Stream.of("unvalidated", "show"), choice.stream())
                                .toArray(String[]::new))
                .lines()
                .stream()
                .mapToLong(row -> row.integer("predicted_inlines"))
                .sum();
        long chosen = total.apply(List.of("include", "java"));
        long others = total.apply(List.of("exclude", "java"));

        assertThat(List.of(chosen, others)).doesNotContain(0L);
        assertThat(chosen + others).isEqualTo(total.apply(List.of()));
    }
}
