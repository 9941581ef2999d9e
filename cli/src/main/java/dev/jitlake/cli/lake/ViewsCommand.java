package dev.jitlake.cli.lake;

import dev.jitlake.cli.common.SnapshotCommand;
import dev.jitlake.jobs.reference.ViewScript;
import picocli.CommandLine.Command;

@Command(
        name = "views",
        description = "Print the SQL with which a stock DuckDB opens a snapshot's tables and views.",
        footer = {"", "Example:", "  jitlake lake views > lake.sql && duckdb -init lake.sql"})
final class ViewsCommand extends SnapshotCommand implements Runnable {
    @Override
    public void run() {
        out().print(ViewScript.of(lake()));
    }
}
