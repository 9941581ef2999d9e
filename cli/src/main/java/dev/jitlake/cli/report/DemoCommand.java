package dev.jitlake.cli.report;

import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.cli.ingest.IngestDisplay;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.schemas.FileStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = {
            "Ingest the sample corpus, print the findings and write the report.",
            "Its runs get the label corpus=sample."
        },
        footer = {"", "Example:", "  jitlake demo --lake /tmp/demo --out demo.html"})
public final class DemoCommand extends LakeCommand implements Callable<Integer> {
    @Option(names = "--out", paramLabel = "FILE", description = "The page to write. Default: report.html.")
    Path file = Path.of("report.html");

    @Override
    public Integer call() {
        Path sample = Path.of(System.getProperty("jitlake.home", ""), "datasets", "sample");
        IngestOptions options = IngestOptions.defaults().withLabels(Map.of("corpus", "sample"));
        IngestSummary summary = IngestDisplay.ingest(this, options, List.of(sample.toString()));
        err().println();
        // A note says that the lake had the sample already, without the label.
        Selection selection = Selection.of(summary.notes().isEmpty() ? List.of("corpus=sample") : List.of());
        ReportCommand.report(this, selection, Map.of(), file);
        return summary.any(FileStatus.REJECTED) ? ExitStatus.FILES_REJECTED : ExitStatus.DONE;
    }
}
