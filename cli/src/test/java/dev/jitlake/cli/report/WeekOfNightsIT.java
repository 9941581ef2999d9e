package dev.jitlake.cli.report;

import static dev.jitlake.cli.CaptureRig.jitlake;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Seven real captures of a small synthetic library. On the fifth night a callee falls under C1's limit, and stays there.
 * Forced compilations repeat exactly but for their JIT time, on which nothing here rests.
 */
@Tag("slow")
class WeekOfNightsIT {
    private static final String LIBRARY = """
            package p;
            class Library {
                static int mix(int x) { %s return x; }
                static int caller(int x) { %s return x; }
                static int bystander(int x) { return x * 31; }
            }
            """;

    @Test
    void onlyTheNightOfTheRegressionIsFlagged(@TempDir Path folder) throws IOException {
        CaptureRig rig = new CaptureRig(folder);
        Shell shell = new Shell(folder.resolve("lake"));
        for (int night = 1; night <= 7; night++) {
            String mix = "x = x * x + x / (x | 1);".repeat(night < 5 ? 4 : 2);
            Path classes = rig.compile(LIBRARY.formatted(mix, "x = mix(x);".repeat(40)));
            jitlake(
                            "capture",
                            "hotspot",
                            "--java",
                            CaptureRig.JDK,
                            "--jar",
                            classes,
                            "--compiler=c1",
                            "--record=log",
                            "--out",
                            folder.resolve("traces/date=2027-01-0" + night))
                    .succeeded();
            shell.ok("ingest", folder.resolve("traces"));
            Shell.Outcome gate = shell.run(
                    "run",
                    "diff",
                    "--param=base=date=previous",
                    "--param=head=date=latest",
                    "--fail-over=inlines=5",
                    "--format=markdown");
            assertThat(gate.status()).as(gate.err()).isEqualTo(night == 1 ? 2 : night == 5 ? 4 : 0);
            assertThat(gate.out().contains("p.Library::caller")).as(gate.out()).isEqualTo(night == 5);
        }

        shell.ok("run", "trend", "--out", folder.resolve("trend.parquet"));
        String trend = "'" + folder.resolve("trend.parquet") + "'";
        // The 40 calls, and that of Object's constructor.
        assertThat(shell.rows(
                        "SELECT date, inlines, split_part(moved_methods, ' ', 1), split_part(moved_sites, ';', 1) FROM "
                                + trend + " WHERE step LIKE 'code_bytes, inlines%'"))
                .matches(
                        "2027-01-05,41,p.Library::caller,p.Library::mix in p.Library::caller@[0-9]+: refused → inlined");
        assertThat(shell.rows("SELECT date FROM " + trend + " WHERE step <> 'jit_time_ns'"))
                .isEqualTo("2027-01-05");
        assertThat(shell.rows("SELECT date, code_bytes FROM " + trend))
                .isEqualTo(
                        shell.rows(
                                "SELECT labels['date'], sum(code_bytes) FROM compilations_named WHERE regime = 'forced' GROUP BY 1 ORDER BY 1"));

        assertThat(nightly(shell, folder, "2027-01-07").status()).isZero();
        assertThat(folder.resolve("results/date=2027-01-07/report.html"))
                .content()
                .contains("Night to night", "Step at date", "p.Library::caller +", "class=\"curve\"");
        assertThat(folder.resolve("results/date=2027-01-07/summary.json"))
                .content()
                .contains("\"title\": \"Step at date=", "jitlake run diff-methods --param base=date=");
        Shell.Outcome withoutTraces = nightly(shell, folder, "9999-01-01");
        assertThat(withoutTraces.status()).isEqualTo(4);
        assertThat(withoutTraces.err()).contains("No run came on 9999-01-01: the head is still date=2027-01-07");
    }

    private static Shell.Outcome nightly(Shell shell, Path folder, String date) {
        return shell.run(
                "nightly",
                folder.resolve("traces"),
                "--out",
                folder.resolve("results"),
                "--date",
                date,
                "--job=trend",
                "--base=date=previous",
                "--head=date=latest",
                "--fail-over=code_bytes=1");
    }
}
