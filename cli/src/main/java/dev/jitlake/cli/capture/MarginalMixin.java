package dev.jitlake.cli.capture;

import dev.jitlake.lab.marginal.MarginalOptions;
import dev.jitlake.lab.marginal.RootSample;
import dev.jitlake.schemas.UsageException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code --marginal} and its options, on any runtime. */
final class MarginalMixin {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec command;

    @Option(
            names = "--marginal",
            description = "Measure what each inline adds in code and JIT time, by compiling each root with its first"
                    + " K inlines for every K.")
    boolean isGiven;

    @Option(names = "--roots", paramLabel = "N", description = "Experiment on a sample of N methods. Default: all.")
    @Nullable
    Integer roots;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the sample of --roots. Default: 1.")
    long seed = 1;

    @Option(
            names = "--max-inlines",
            paramLabel = "N",
            description = "With --marginal: measure each root's first N inlines. Time grows with the square of N."
                    + " Default: ${DEFAULT-VALUE}.")
    int maxInlines = 100;

    @Option(
            names = "--timings",
            paramLabel = "N",
            description = "With --marginal: time each compile N times, at least twice. Default: ${DEFAULT-VALUE}.")
    int timings = 3;

    /** Null without {@code --marginal}. */
    @Nullable
    MarginalOptions options() {
        if (!isGiven) {
            requireAbsent(List.of("--max-inlines", "--timings"), "--marginal");
            if (!command.commandLine().getParseResult().hasMatchedOption("--policy")) {
                requireAbsent(List.of("--roots", "--seed"), "--marginal or, on HotSpot, --policy");
            }
            return null;
        }
        if (timings < 2) {
            throw new UsageException("--timings must be at least 2, for a standard error, not " + timings);
        }
        return new MarginalOptions(sample(), CaptureMixin.positive("--max-inlines", maxInlines), timings);
    }

    RootSample sample() {
        return new RootSample(roots == null ? null : CaptureMixin.positive("--roots", roots), seed);
    }

    private void requireAbsent(List<String> options, String lacking) {
        for (String option : options) {
            if (command.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new UsageException(option + " goes only with " + lacking);
            }
        }
    }
}
