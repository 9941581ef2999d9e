package dev.jitlake.cli;

import dev.jitlake.jobs.reference.ViewScript;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "views",
        description = "Print the SQL with which a stock DuckDB opens a snapshot's tables and views.",
        footer = {"", "Example:", "  jitlake lake views > lake.sql && duckdb -init lake.sql"})
final class LakeViewsCommand implements Runnable {
    @Mixin
    SnapshotOption lake;

    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        spec.commandLine().getOut().print(ViewScript.of(lake.lake()));
    }
}
