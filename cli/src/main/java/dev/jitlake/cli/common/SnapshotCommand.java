package dev.jitlake.cli.common;

import dev.jitlake.lake.Lake;
import java.util.ArrayList;
import java.util.List;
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

    /** The options with which a command that this one prints finds the same snapshot. */
    protected List<String> lakeOptions() {
        List<String> options = new ArrayList<>();
        if (!location.equals(System.getenv().getOrDefault("JITLAKE", "jitlake-data"))) {
            options.addAll(List.of("--lake", location));
        }
        if (at != null) {
            options.addAll(List.of("--at", at));
        }
        if (engine == Engine.SPARK) {
            options.addAll(List.of("--engine", "spark"));
        }
        return options;
    }

    @Override
    public Lake lake() {
        return at == null ? super.lake() : super.lake().asOf(at);
    }
}
