package dev.jitlake.cli.capture;

import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.lab.policy.Policy;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --policy} and its option. */
final class PolicyMixin {
    @Option(
            names = "--policy",
            paramLabel = "FILE.sql",
            description = "Compile under your own heuristic, beside the default: a query that reads the view sites and"
                    + " gives site_id and inline. With --frozen, measure its speed too. See docs/policies.md.")
    @Nullable
    Path file;

    @Option(
            names = "--lake",
            paramLabel = "DIR",
            defaultValue = LakeCommand.DEFAULT,
            description = "With --policy: the measured inlines for the size model, if the query reads that."
                    + " Default: $JITLAKE, else ./jitlake-data.")
    String lake;

    /** Null without {@code --policy}. */
    @Nullable
    Policy read() {
        return file == null ? null : Policy.read(file, Path.of(LakeCommand.named(lake)));
    }
}
