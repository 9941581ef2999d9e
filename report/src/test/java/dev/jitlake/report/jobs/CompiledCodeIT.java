package dev.jitlake.report.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The life of code in real traces, against {@code Loops.java}, regular expressions over the logs and the JDK's reader. */
@Tag("slow")
class CompiledCodeIT {
    private static final Path FIXTURES = Path.of(System.getProperty("jitlake.home"), "fixtures");

    @TempDir
    static Path folder;

    /** The files of one process would pair in one lake. */
    private static Map<String, Analysis> lakes;

    @BeforeAll
    static void ingest() throws IOException {
        for (String jdk : List.of("17", "25")) {
            String stem = "hotspot-life/loops-" + jdk;
            copy(stem + ".log", "both", jdk);
            copy(stem + ".jfr", "both", jdk);
            copy(stem + ".jfr", "jfr", jdk);
            copy(stem + ".txt", "text", jdk);
            copy("hotspot-life/phases-" + jdk + ".log", "both", "phases" + jdk);
        }
        copy("hotspot/javac-25.log", "both", "javac");
        copy("hotspot/zoo-17.log", "both", "zoo");
        copy("hotspot-full/full-17.log", "both", "full");
        copy("hotspot-life/one-heap-25.jfr", "jfr", "full");
        copy("hotspot-late/jfrsync-17.jfr", "jfr", "async");
        Path stripped = copy("hotspot/javac-25.log", "text", "javac");
        Files.writeString(
                stripped,
                Files.readString(stripped, ISO_8859_1).replaceAll("(<make_not_entrant [^>]*?) reason='[^']*'", "$1"),
                ISO_8859_1);
        lakes = Map.of("both", open("both"), "jfr", open("jfr"), "text", open("text"));
    }

    private static Path copy(String fixture, String lake, String label) throws IOException {
        Path target = Files.createDirectories(folder.resolve(lake).resolve("case=" + label))
                .resolve(Path.of(fixture).getFileName());
        try (InputStream in = new ZstdInputStream(Files.newInputStream(FIXTURES.resolve(fixture + ".zst")))) {
            Files.copy(in, target);
        }
        return target;
    }

    private static Analysis open(String name) {
        Lake lake = Lake.at(folder.resolve(name + "-lake"));
        new Ingest(lake, IngestOptions.defaults()).run(List.of(folder.resolve(name)));
        return Analysis.open(lake, Selection.ALL);
    }

    @AfterAll
    static void close() {
        lakes.values().forEach(Analysis::close);
    }

    private static Analysis runs(String lake, String label) {
        return lakes.get(lake).where("case=" + label);
    }

    private static Result job(String lake, String label, String job) {
        return Result.of(runs(lake, label).stream(Jobs.find(job), Map.of()).rows());
    }

    private static List<String> found(String log, String regex) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(folder.resolve("both").resolve(log), ISO_8859_1))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<RecordedEvent> events(String file, String type) throws IOException {
        return RecordingFile.readAllEvents(folder.resolve("jfr").resolve(file)).stream()
                .filter(event -> event.getEventType().getName().equals(type))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"both, 17", "both, 25", "jfr, 17", "jfr, 25"})
    void bothKindsOfLoopAreFoundOnceAndWarmUpIsNot(String lake, String jdk) {
        Result loops = job(lake, jdk, "deopt-loops");

        assertThat(cells(loops, "method", "loop", "discards", "reason", "action", "n").stream()
                        .collect(groupingBy(row -> row, counting())))
                .isEqualTo(Map.of(
                        "Loops::storms|storm|13|unstable_if|none|300", 1L,
                        "Loops::storms|recompiled|13|unstable_if|reinterpret|1", 13L,
                        "Loops::flips|recompiled|10|unstable_if|reinterpret|1", 10L));
        assertThat(cells(loops, "trap_method", "line", "call_offset").get(0)).isEqualTo("Loops::storms|51|109");
        assertThat(cells(job(lake, jdk, "deopts"), "action", "n")).containsExactly("none|300", "reinterpret|26");
    }

    @ParameterizedTest
    @ValueSource(strings = {"phases17", "phases25"})
    void fiveDiscardsByTrapsOrDependenciesAreALoopAndFewerCanBeFound(String label) {
        assertThat(cells(job("both", label, "deopt-loops"), "method", "loop", "discards", "n"))
                .filteredOn(row -> row.startsWith("Phases"))
                .containsOnly("Phases::five|recompiled|5|1", "Phases::relinked|invalidated|6|null");
        assertThat(cells(
                        runs("both", label).run(Jobs.find("code-life"), Map.of("by", "method")),
                        "tier",
                        "method",
                        "fate",
                        "n"))
                .filteredOn(row -> row.startsWith("4|Phases"))
                .containsExactly(
                        "4|Phases::relinked|invalidated|6",
                        "4|Phases::five|trap|5",
                        "4|Phases::four|trap|4",
                        "4|Phases::flips|trap|1");
    }

    @Test
    void anAllocationThatOneOfTwoInlinedCopiesKeepsIsNotRemoved() {
        assertThat(cells(job("both", "phases25", "allocations"), "method", "verdict", "n_removed", "n_compiled"))
                .contains("Phases::pair|partly removed|1|1");
    }

    @Test
    void aLakeWithoutFatesSaysSo() {
        try (Analysis old = Analysis.open(Lake.at(FIXTURES.resolve("lake-format-1")), Selection.ALL)) {
            assertThat(old.run(Jobs.find("deopt-loops"), Map.of()).sentences())
                    .anyMatch(note -> note.contains("not show what became of compiled code"));
        }
        assertThat(job("both", "17", "deopt-loops").sentences()).noneMatch(note -> note.contains("what became"));
    }

    @Test
    void javacsWarmUpIsNoLoopAndATextNamesLoopsWithoutSites() {
        assertThat(job("both", "javac", "deopt-loops").lines()).isEmpty();
        assertThat(cells(job("text", "25", "deopt-loops"), "method", "discards", "n"))
                .containsExactly("Loops::storms|13|null", "Loops::flips|10|null");
    }

    @ParameterizedTest
    @CsvSource({
        "both, 17, settles, replaced trap replaced trap replaced trap replaced kept, true",
        "both, 25, settles, replaced trap replaced trap replaced trap replaced kept, false",
        "jfr,  17, settles, replaced trap replaced trap replaced trap replaced null, true",
        "text, 17, settles, replaced other replaced other replaced other replaced kept, true",
        "text, 25, settles, replaced trap replaced trap replaced trap replaced kept, false",
        "both, 17, depends, replaced invalidated, true",
        "both, 25, depends, replaced invalidated, false"
    })
    void aMethodsCodeEndsAsItsSourceSays(String lake, String jdk, String method, String fates, boolean isInferred) {
        Result life = runs(lake, jdk)
                .sql("SELECT fate, is_fate_inferred FROM compilations_named WHERE method = 'Loops::" + method
                        + "' ORDER BY compile_id");

        assertThat(String.join(" ", cells(life, "fate"))).isEqualTo(fates);
        assertThat(life.lines().get(1).get("is_fate_inferred")).isEqualTo(isInferred);
    }

    @Test
    void withoutItsReasonsALogOfJdk25GivesTheSameFates() throws IOException {
        String ended = "SELECT compile_id, fate, not_entrant_ns FROM compilations WHERE fate <> 'kept' ORDER BY 1";

        assertThat(cells(runs("text", "javac").sql(ended)))
                .isEqualTo(cells(runs("both", "javac").sql(ended)))
                .hasSameSizeAs(found("case=javac/javac-25.log", "<make_not_entrant .*compile_id='(\\d+)'"));
        assertThat(cells(job("both", "javac", "code-life"), "tier", "fate", "n"))
                .anyMatch(row -> row.startsWith("4|trap|"));
        assertThat(cells(runs("both", "javac").sql("SELECT compile_id FROM compilations WHERE fate = 'trap'")))
                .containsExactlyInAnyOrderElementsOf(
                        found("case=javac/javac-25.log", "reason='uncommon trap' compile_id='(\\d+)'"));
    }

    @Test
    void theCodeThatStartingJfrThrewAwayIsNotThePrograms() throws IOException {
        List<String> flushed = found(
                "case=zoo/zoo-17.log",
                "<make_not_entrant thread='\\d+' compile_id='(\\d+)' (?:compile_kind='osr' )?compiler='c[12]'.* stamp='0.65[78]'");

        assertThat(cells(runs("both", "zoo").sql("SELECT compile_id FROM compilations WHERE fate = 'tool'")))
                .hasSizeGreaterThan(600)
                .containsAll(flushed);
    }

    @Test
    void theLogSaysHowFullTheCacheGotAndWhen() throws IOException {
        long leastFree = found("case=full/full-17.log", "<code_cache .* free_code_cache='(\\d+)'").stream()
                .mapToLong(Long::parseLong)
                .min()
                .orElseThrow();

        assertThat(cells(job("both", "full", "code-cache"), "segment", "used_bytes", "first_full_ns", "times_full"))
                .containsExactly("all|" + (10 * 1024 * 1024 - leastFree) + "|950000000|1");
    }

    @Test
    void jfrsTwoNamesForACacheWithoutSegmentsAreOneHeap() throws IOException {
        RecordedEvent full =
                events("case=full/one-heap-25.jfr", "jdk.CodeCacheFull").get(0);
        Result cache = job("jfr", "full", "code-cache");

        assertThat(cells(cache, "segment", "free_bytes", "reserved_bytes", "times_full"))
                .containsExactly("CodeCache|" + full.getLong("unallocatedCapacity") + "|" + 2496 * 1024 + "|1");
        assertThat(cells(cache, "first_full_ns")).isEqualTo(cells(cache, "at_ns"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"17", "25"})
    void samplesHaveTheFrameTypesOfTheJdksReaderAndTheTiersOfTheDirectives(String jdk) throws IOException {
        Map<String, Long> counted = events("case=" + jdk + "/loops-" + jdk + ".jfr", "jdk.ExecutionSample").stream()
                .map(event -> event.getStackTrace().getFrames().get(0))
                .filter(frame -> frame.getMethod().getType().getName().equals("Loops"))
                .collect(groupingBy(frame -> frame.getType().replace("JIT c", "C"), counting()));
        Result types = runs("both", jdk).run(Jobs.find("frame-types"), Map.of("exclude", "java,jdk,sun"));

        counted.forEach((type, samples) -> assertThat(types.lines().stream()
                        .filter(row -> type.equalsIgnoreCase(row.text("frame_type")))
                        .mapToLong(row -> number(row, "cpu_samples"))
                        .sum())
                .isEqualTo(samples));
        assertThat(counted).containsOnlyKeys("Interpreted", "Compiled", "Inlined");
        assertThat(cells(job("both", jdk, "hot-tiers"), "method", "top_tier", "why"))
                .contains("Loops::interpreted|0|never compiled", "Loops::lowTier|0|stopped at tier 1")
                .noneMatch(row -> row.startsWith("Loops::leaf"));
        assertThat(cells(job("jfr", jdk, "hot-tiers"), "method", "why")).contains("Loops::interpreted|null");
    }

    @Test
    void everySampleOfAsyncProfilerHasAFrameTypeAndItsC1FramesAreC1s() {
        Analysis runs = runs("jfr", "async");

        assertThat(cells(runs.sql("SELECT sum(weight) FROM frame_samples WHERE frame_type IS NOT NULL")))
                .isEqualTo(cells(runs.sql("SELECT sum(self_weight) FROM samples WHERE kind = 'async_cpu'")));
        // Only the profiler can tell the compiler of code that is older than the recording.
        assertThat(cells(runs.sql("SELECT DISTINCT compiler FROM frame_samples WHERE tier IS NULL")))
                .containsExactlyInAnyOrder("c1", "null");
    }

    private static long number(Line row, String column) {
        return Long.parseLong(String.valueOf(row.get(column)));
    }
}
