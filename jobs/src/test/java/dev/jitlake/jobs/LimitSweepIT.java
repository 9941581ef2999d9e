package dev.jitlake.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.InlineTrialRow;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jobs on inline data, over synthetic sweeps whose differences can be read off the rows. */
class LimitSweepIT {
    private SyntheticLake lake;

    @BeforeEach
    void begin(@TempDir Path folder) {
        lake = new SyntheticLake(folder);
    }

    private InlineTrialRow row(String token, int version, int il, int hot, int cold, long time, double estimate) {
        InlineTrialRow row = new InlineTrialRow(version == 0 ? Map.of() : Map.of("ModelCodeSizeEstimate", estimate));
        row.series = "a";
        row.rootToken = token;
        row.version = version;
        row.rootIlBytes = version == 0 ? il : null;
        row.ilBytes = version == 0 ? null : il;
        row.isForceInline = version == 0 ? null : il > 100;
        row.hotBytes = hot;
        row.coldBytes = cold;
        row.jitTimeNs = time;
        return lake.add(row);
    }

    private Result run(String job, Map<String, String> parameters) {
        try (Analysis analysis = lake.open()) {
            return analysis.run(Jobs.find(job), parameters);
        }
    }

    private void sweep() {
        lake.run("limit 0");
        row("1", 0, 40, 100, 0, 1000, 0);
        row("2", 0, 50, 200, 0, 2000, 0);
        row("generic", 0, 9, 10, 0, 100, 0);
        row("generic", 0, 9, 10, 0, 100, 0);
        lake.run("limit 1");
        row("1", 1, 7, 90, 0, 900, -50);
        row("2", 1, 5, 200, 0, 2100, 20);
        row("generic", 1, 5, 30, 0, 300, 0);
        lake.run("limit 2");
        row("1", 2, 120, 110, 10, 1500, 300);
        lake.run("limit 3");
        row("2", 3, 6, 500, 0, 9000, 0);
    }

    @Test
    void anInlineCostsItsVersionMinusTheOneBeforeAndNothingSpansAGap() {
        sweep();
        lake.run("another target");
        row("1", 1, 7, 5000, 0, 900, 0).series = "b";

        Result costs = run("marginal-cost", Map.of());

        assertThat(cells(costs, "root_token", "version", "root_il_bytes", "size_delta_bytes", "time_delta_ns"))
                .containsExactly("1|1|40|-10|-100", "1|2|40|30|600", "2|1|50|0|100");
        assertThat(cells(costs, "il_bytes", "is_force_inline", "code_bytes_before", "dropped_roots"))
                .containsExactly("7|false|100|1", "120|true|90|1", "5|false|200|1");
        assertThat(costs.sentences()).singleElement().asString().startsWith("Dropped 1 root ");
    }

    @Test
    void bandsKeepForcedInlinesApart() {
        sweep();

        assertThat(cells(
                        run("marginal-cost", Map.of("by", "il_bytes")),
                        "is_force_inline",
                        "size_from",
                        "size_to",
                        "n",
                        "size_delta_bytes",
                        "median_size_delta_bytes"))
                .containsExactly("false|0|8|2|-10|-5.0", "true|65|128|1|30|30.0");
    }

    @Test
    void repeatsGiveTheMedianTimeUnlessTheirSizesDisagree() {
        for (int time : new int[] {1200, 9000, 1300}) {
            lake.run("limit 0 at " + time);
            row("1", 0, 40, 100, 0, 1000, 0);
            row("2", 0, 40, 100, 0, 1000, 0);
            lake.run("limit 1 at " + time);
            row("1", 1, 7, 104, 0, time, 0);
            row("2", 1, 7, time, 0, time, 0);
        }

        assertThat(cells(
                        run("marginal-cost", Map.of()),
                        "root_token",
                        "size_delta_bytes",
                        "time_delta_ns",
                        "dropped_roots"))
                .containsExactly("1|4|300|1");
    }

    @Test
    void theEstimateIsScoredAsItStands() {
        sweep();

        // Changes of -10, 30 and 0 against -5, 30 and 2: a squared error of 29, of 866.67 about the mean and 1000 about
        // 0.
        assertThat(cells(
                        run("size-model-check", Map.of()),
                        "n",
                        "r2",
                        "r2_uncentred",
                        "both_shrink",
                        "only_actual_shrinks",
                        "only_estimate_shrinks",
                        "both_grow"))
                .containsExactly("3|0.966538|0.971|1|1|0|1");
    }
}
