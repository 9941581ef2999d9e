package dev.jitlake.cli.common;

import dev.jitlake.jobs.gate.Gate;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that make a comparison a gate. */
public final class GateOptions {
    @Option(
            names = "--fail-on-diff",
            description = "Exit 4 if a size or a decision changed, a side is partial or nothing was compared.")
    boolean failsOnDiff;

    @Option(
            names = "--fail-over",
            paramLabel = "MEASURE=PERCENT",
            split = ",",
            hideParamSyntax = true,
            description =
                    "Exit 4 if code_bytes, jfr_code_bytes, inlines or jit_time_ns grew by more, or cannot be compared. Repeat it for several.")
    List<String> limits = new ArrayList<>();

    public Gate gate() {
        return new Gate(failsOnDiff, limits);
    }
}
