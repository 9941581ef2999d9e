package dev.jitlake.cli.lake;

import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.SnapshotCommand;
import dev.jitlake.cli.common.StandardOutput;
import dev.jitlake.jobs.output.Format;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.upkeep.Status;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "status",
        description = "Show the lake's tables, tags and last commits.",
        footer = {"", "Example:", "  jitlake lake status --history 20"})
final class StatusCommand extends SnapshotCommand implements Callable<Integer> {
    /** How the status is printed. */
    enum Style {
        TABLE,
        JSON
    }

    @Option(names = "--history", paramLabel = "N", description = "How many commits to list. Default: 5.")
    int commits = 5;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table or json. Default: table.")
    Style style = Style.TABLE;

    @Override
    public Integer call() throws IOException {
        Status status = Status.of(lake(), commits);
        if (style == Style.JSON) {
            out().println(status.toJson());
            return ExitStatus.DONE;
        }
        out().println(Text.visible(status.location()) + " at commit "
                + status.snapshot().version() + ": "
                + Text.count(status.runs(), "run") + " in " + Text.bytes((double) status.bytes())
                + (status.droppedRuns() == 0 ? "" : "; " + Text.count(status.droppedRuns()) + " dropped"));
        print(
                List.of("table", "rows", "parts", "bytes"),
                status.tables().stream()
                        .map(size -> List.<Object>of(size.table().sqlName(), size.rows(), size.parts(), size.bytes()))
                        .toList());
        print(
                List.of("tag", "commit"),
                status.snapshot().tags().entrySet().stream()
                        .map(tag -> List.<Object>of(tag.getKey(), tag.getValue()))
                        .toList());
        print(
                List.of("commit", "at", "operation", "parts_added", "parts_removed"),
                status.history().entrySet().stream()
                        .map(commit -> cells(commit.getKey(), commit.getValue()))
                        .toList());
        return ExitStatus.DONE;
    }

    private static List<Object> cells(long version, Commit commit) {
        String at = commit.at().truncatedTo(ChronoUnit.SECONDS).toString();
        return List.of(
                version,
                at,
                commit.operation(),
                commit.add().size(),
                commit.remove().size());
    }

    private void print(List<String> columns, List<List<Object>> rows) throws IOException {
        if (!rows.isEmpty()) {
            List<Result.Line> lines = rows.stream()
                    .map(row -> new Result.Line(columns, new ArrayList<>(row)))
                    .toList();
            out().println();
            Format.TABLE.write(new Result(columns, lines, List.of()).rows(), out(), StandardOutput.layout());
        }
    }
}
