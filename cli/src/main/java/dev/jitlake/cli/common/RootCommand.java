package dev.jitlake.cli.common;

import dev.jitlake.ingest.ClusterProvider;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What holds for every command: the options that all inherit, and the cluster that they run on, if any. */
public abstract class RootCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show the stack trace of a failure.")
    public boolean verbose;

    final @Nullable ClusterProvider cluster;

    protected RootCommand(@Nullable ClusterProvider cluster) {
        this.cluster = cluster;
    }
}
