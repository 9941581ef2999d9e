package dev.jitlake.lab.dotnet;

import static dev.jitlake.schemas.StepStatus.FAILED;
import static dev.jitlake.schemas.StepStatus.MEASURED;
import static dev.jitlake.schemas.StepStatus.NOT_ADDED;
import static dev.jitlake.schemas.StepStatus.NOT_ALONE;
import static dev.jitlake.schemas.StepStatus.UNSTABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.steps.MeasuredRoot;
import dev.jitlake.ingest.steps.Step;
import dev.jitlake.lab.dotnet.NaturalCompile.Inline;
import dev.jitlake.lab.dotnet.RootResult.Prefix;
import dev.jitlake.schemas.StepStatus;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Synthetic results, for a root that inlines a and then b. */
class RootResultTest {
    private static final NaturalCompile NATURAL =
            new NaturalCompile("06000001", 7, 90, List.of(new Inline(2, "a", true), new Inline(5, "b", false)));

    private static Prefix prefix(int bytes, String... inlines) {
        return new Prefix(List.of(inlines), bytes, List.of(bytes, bytes), List.of(1000L, 1200L));
    }

    private static RootResult result(Prefix... prefixes) {
        return new RootResult("06000001", 90, List.of(prefixes), Collections.nCopies(prefixes.length - 1, Map.of()));
    }

    private static List<StepStatus> statuses(RootResult result) {
        return result.against(NATURAL, 30).steps().stream().map(Step::status).toList();
    }

    @Test
    void aStepCountsOnlyIfItAddsTheNaturalInlineAlone() {
        assertThat(statuses(result(prefix(50), prefix(60, "a"), prefix(90, "a", "b"))))
                .containsExactly(MEASURED, MEASURED);
        assertThat(statuses(result(prefix(50), prefix(55), prefix(90, "a", "b"))))
                .containsExactly(NOT_ADDED, NOT_ALONE);
        assertThat(statuses(result(prefix(50), prefix(70, "b"), prefix(90, "a", "b"))))
                .containsExactly(NOT_ALONE, NOT_ALONE);
        assertThat(statuses(result(prefix(50), prefix(60, "a"), prefix(95, "a", "b", "c"))))
                .containsExactly(MEASURED, NOT_ALONE);
        assertThat(statuses(result(prefix(50), prefix(60, "a")))).containsExactly(MEASURED, NOT_ADDED);
    }

    @Test
    void aCompileThatFailsOrChangesItsSizeMeasuresNothing() {
        Prefix unsteady = new Prefix(List.of("a", "b"), 90, List.of(90, 91), List.of(1L, 2L));
        assertThat(statuses(result(prefix(50), prefix(60, "a"), unsteady))).containsExactly(MEASURED, UNSTABLE);
        assertThat(statuses(result(prefix(0), prefix(60, "a"), prefix(90, "a", "b"))))
                .containsExactly(FAILED, MEASURED);
        assertThat(statuses(RootResult.failed("06000001"))).containsExactly(FAILED, FAILED);
        assertThat(RootResult.failed("06000001").against(NATURAL, 30).wholeCodeBytes())
                .isNull();
    }

    @Test
    void whatTheLimitLeavesOutIsCounted() {
        MeasuredRoot root = result(prefix(50), prefix(44, "a")).against(NATURAL, 1);
        assertThat(root.inlinesLeftOut()).isEqualTo(1);
        assertThat(root.steps())
                .singleElement()
                .extracting(Step::ordinal, Step::codeBytesBefore, Step::sizeDeltaBytes)
                .containsExactly(2, 50, -6);
    }
}
