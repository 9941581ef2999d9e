package dev.jitlake.report.jobs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toMap;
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
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Receivers, allocations and locks in real traces, against {@code Sites.java}, {@code Calls.cs} and the JDK's reader. */
@Tag("slow")
class SitesIT {
    private static final Path FIXTURES = Path.of(System.getProperty("jitlake.home"), "fixtures", "sites");

    private static Analysis whole;

    /** The recording without its log, and the trace without the JIT's summary. */
    private static Analysis alone;

    private static List<RecordedEvent> samples;

    @BeforeAll
    static void ingest(@TempDir Path folder) throws IOException {
        Path recording = folder.resolve("sites.jfr");
        try (InputStream in = new ZstdInputStream(Files.newInputStream(FIXTURES.resolve("sites-17.jfr.zst")))) {
            Files.copy(in, recording);
        }
        whole = open(folder.resolve("whole"), FIXTURES);
        alone = open(folder.resolve("alone"), recording, FIXTURES.resolve("calls-net10.nettrace.zst"));
        samples = RecordingFile.readAllEvents(recording).stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ObjectAllocationSample"))
                .filter(event -> event.getStackTrace() != null && isAt(event, 0, "Sites::"))
                .toList();
    }

    private static Analysis open(Path folder, Path... traces) {
        Lake lake = Lake.at(folder);
        new Ingest(lake, IngestOptions.defaults()).run(List.of(traces));
        return Analysis.open(lake, Selection.ALL);
    }

    @AfterAll
    static void close() {
        whole.close();
        alone.close();
    }

    private static String frame(RecordedEvent sample, int index) {
        RecordedFrame frame = sample.getStackTrace().getFrames().get(index);
        return frame.getMethod().getType().getName() + "::" + frame.getMethod().getName() + "@"
                + frame.getBytecodeIndex();
    }

    private static boolean isAt(RecordedEvent sample, int index, String start) {
        return index < sample.getStackTrace().getFrames().size()
                && frame(sample, index).startsWith(start);
    }

    private static List<String> cells(Result result, String... columns) {
        return result.lines().stream()
                .map(row -> Stream.of(columns)
                        .map(column -> String.valueOf(row.get(column)))
                        .collect(joining("|")))
                .toList();
    }

    @Test
    void eachProfiledCallHasItsMorphismAndABoundOneHasNone() {
        Result job = whole.run(Jobs.find("receivers"), Map.of());

        assertThat(cells(job, "caller", "morphism", "dispatch", "receivers"))
                .containsExactlyInAnyOrder(
                        "Sites::mono|monomorphic|guarded inline|Sites$Square 100%",
                        "Sites::bi|bimorphic|guarded inline|Sites$Square 75%, Sites$Strip 25%",
                        "Sites::mega|megamorphic|virtual call|Sites$Strip 33%, Sites$Wedge 33%, others 33%",
                        "Sites::major|megamorphic|guarded inline|Sites$Square 96%, Sites$Strip 2%, others 2%",
                        "Sites::soleImplementor|megamorphic|direct|Sites$Left 33%, Sites$Right 33%, others 33%",
                        "Calls.P::One|monomorphic|likely inlined|Square 100%",
                        "Calls.P::Exact|monomorphic|likely inlined|Strip 100%",
                        "Calls.P::Two|bimorphic|likely inlined|Square 75%, Strip 25%",
                        "Calls.P::Five|megamorphic|likely inlined|Square 25%, Strip 25%, others 50%",
                        "Calls.P::Cast|megamorphic|null|Box`1[System.Int32] 25%, Wedge 22%, others 53%");
        assertThat(cells(job, "may_be_cast", "caller"))
                .filteredOn(row -> row.startsWith("true"))
                .containsExactly("true|Calls.P::Cast");
    }

    /** The log has {@code count='5119'} at all three, with 3,840 and 1,279, with 4,915, and with no test for a type. */
    @Test
    void anArmHasItsOwnCountAndAModelGetsTheSites() {
        assertThat(cells(whole.sql("""
                        SELECT root, callee, call_count, site_count, is_guarded FROM inlines_named
                        WHERE tier = 4 AND root IN ('Sites::bi', 'Sites::major', 'Sites::soleImplementor')
                        ORDER BY compile_id, ordinal"""), "root", "callee", "call_count", "site_count", "is_guarded"))
                .containsExactly(
                        "Sites::bi|Sites$Square::area|3840|5119|true",
                        "Sites::bi|Sites$Strip::area|1279|5119|true",
                        "Sites::major|Sites$Square::area|4915|5119|true",
                        "Sites::soleImplementor|Sites$Base::id|5119|null|null");
        assertThat(cells(whole.run(Jobs.find("training-set"), Map.of()), "tier", "root", "call_count"))
                .filteredOn(row -> row.startsWith("4|Sites::bi|"))
                .containsExactly("4|Sites::bi|5119", "4|Sites::bi|5119");
    }

    @Test
    void aSampleFromTheWarmUpDoesNotMakeAnAllocationKept() {
        Result job = whole.run(Jobs.find("allocations"), Map.of("top", "0"));

        assertThat(cells(job, "method", "type_name", "verdict", "n_removed", "n_compiled", "removed_in", "kept_in"))
                .contains(
                        "Sites::escapes|long[]|kept|0|1|null|Sites::escapes",
                        "Sites::point|Sites$Point|partly removed|1|2|Sites::unpacks|Sites::keeps",
                        "Sites::removed|int[]|removed|1|1|Sites::removed|null",
                        "Sites::boxes|java.lang.Integer|removed|1|1|Sites::boxes|null",
                        "Sites::unshared|java.lang.Object|removed|1|1|Sites::unshared|null");
        assertThat(samples).anyMatch(sample -> isAt(sample, 0, "Sites::unshared"));
        assertThat(job.lines().stream()
                        .filter(row -> row.text("method").startsWith("Sites::") && row.integer("sampled_bytes") > 0)
                        .collect(toMap(
                                row -> row.text("method") + "@" + row.integer("call_offset"),
                                row -> row.integer("sampled_bytes"))))
                .isEqualTo(samples.stream()
                        .collect(groupingBy(
                                sample -> frame(sample, 0), summingLong(sample -> sample.getLong("weight")))));
    }

    @Test
    void aRecordingAloneDoesNotSayThatNothingWasRemoved() {
        Result job = alone.run(Jobs.find("allocations"), Map.of());

        assertThat(cells(job, "method", "verdict", "n_removed"))
                .contains("Sites::escapes|kept|null", "Sites::unshared|lower tiers only|null");
        assertThat(job.sentences()).anyMatch(note -> note.startsWith("2 runs cannot tell what was removed"));
    }

    @Test
    void onlyOneOfThreeLocksWentByEscapeAnalysis() {
        assertThat(cells(whole.run(Jobs.find("locks"), Map.of()), "kind", "method", "removed_in"))
                .containsExactly(
                        "lock|Sites::unshared|Sites::unshared",
                        "coarsened_lock|Sites::coarsened|Sites::coarsened",
                        "nested_lock|Sites::inner|Sites::nested");
    }

    /** The callee's code has {@code insts_offset='496' stub_offset='3536'}, under InlineSmallCode=600. */
    @Test
    void aRefusalShowsTheCodeOverItsLimitAndWhatTheCallAllocates() {
        Line refusal = whole.run(Jobs.find("hot-refusals"), Map.of("tier", "4", "reason_class", "already compiled"))
                .lines()
                .get(0);

        assertThat(refusal.integer("bytes_over")).isEqualTo(3536 - 496 - 600);
        assertThat(refusal.integer("caller_alloc_bytes")).isZero();
        assertThat(refusal.integer("alloc_bytes"))
                .isPositive()
                .isEqualTo(samples.stream()
                        .filter(sample -> isAt(sample, 1, "Sites::callsLarge"))
                        .mapToLong(sample -> sample.getLong("weight"))
                        .sum());
    }

    @Test
    void onlyTheJitsOwnSummaryNamesTheKindOfProfile() {
        String kinds = """
                SELECT method, profile_kind FROM compilations_named
                WHERE method IN ('Calls.P::Main', 'Calls.P::Two') AND tier_name LIKE 'Tier1%' ORDER BY method""";

        assertThat(cells(whole.sql(kinds), "profile_kind")).containsExactly("synthesized", "dynamic");
        assertThat(cells(alone.sql(kinds), "profile_kind")).containsExactly("instrumented", "instrumented");
    }
}
