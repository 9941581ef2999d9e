package dev.jitlake.cli;

import dev.jitlake.lake.Lake;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --lake} and {@code --at} options of every command that only reads a lake. */
final class SnapshotOption extends LakeOption {
    @Option(
            names = "--at",
            paramLabel = "COMMIT|TAG",
            description = "The lake as it was at this commit or tag; 'jitlake lake status' lists them.")
    @Nullable
    String at;

    @Override
    Lake lake() {
        return at == null ? super.lake() : super.lake().asOf(at);
    }
}
