package dev.jitlake.cli;

import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.schemas.FileStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = {
            "Ingest the sample corpus, print the findings and write the report.",
            "Its runs get the label corpus=sample."
        },
        footer = {"", "Example:", "  jitlake demo --lake /tmp/demo --out demo.html"})
final class DemoCommand implements Callable<Integer> {
    @Option(names = "--out", paramLabel = "FILE", description = "The page to write. Default: report.html.")
    Path file = Path.of("report.html");

    @Mixin
    LakeOption lake;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        Path sample = Path.of(System.getProperty("jitlake.home", ""), "datasets", "sample");
        IngestOptions options = IngestOptions.defaults().withLabels(Map.of("corpus", "sample"));
        IngestSummary summary = IngestDisplay.ingest(
                lake, options, List.of(sample.toString()), spec.commandLine().getErr());
        spec.commandLine().getErr().println();
        // A note says that the lake had the sample already, without the label.
        Selection selection = Selection.of(summary.notes().isEmpty() ? List.of("corpus=sample") : List.of());
        ReportCommand.report(lake, selection, Map.of(), file, spec.commandLine());
        return summary.any(FileStatus.REJECTED) ? ExitStatus.FILES_REJECTED : ExitStatus.DONE;
    }
}
