package dev.jitlake.cli.common;

import dev.jitlake.jobs.output.ShellWords;
import dev.jitlake.lake.Lake;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that only reads a lake, and so can read an earlier snapshot. */
public abstract class SnapshotCommand extends LakeCommand {
    @Option(
            names = "--at",
            paramLabel = "COMMIT|TAG",
            description = "The lake as it was at this commit or tag; 'jitlake lake status' lists them.")
    @Nullable
    String at;

    @Override
    public String onThisLake(String command) {
        return super.onThisLake(command) + (at == null ? "" : " --at " + ShellWords.quoted(at));
    }

    @Override
    public Lake lake() {
        return at == null ? super.lake() : super.lake().asOf(at);
    }
}
