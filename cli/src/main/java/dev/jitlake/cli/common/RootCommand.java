package dev.jitlake.cli.common;

import dev.jitlake.ingest.ClusterProvider;
import java.lang.management.ManagementFactory;
import java.time.Duration;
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
    private final boolean ownsProcess;

    protected RootCommand(@Nullable ClusterProvider cluster, boolean ownsProcess) {
        this.ownsProcess = ownsProcess;
        this.cluster = cluster;
    }

    /** How long this process has run, if it was started for this command. */
    public Duration startUp() {
        return Duration.ofMillis(
                ownsProcess ? ManagementFactory.getRuntimeMXBean().getUptime() : 0);
    }
}
