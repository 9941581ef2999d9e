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
            "Ingest the sample corpus, print three findings and write the report.",
            "Its runs get the label corpus=sample."
        },
        footer = {"", "Example:", "  jitlake demo --lake /tmp/demo --out demo.html"})
public final class DemoCommand extends LakeCommand implements Callable<Integer> {
    private static final List<String> NEXT = List.of("jitlake explain HashMap::putVal", "jitlake run inline-reasons");

    @Option(names = "--out", paramLabel = "FILE", description = "The page to write. Default: report.html.")
    Path file = Path.of("report.html");

    @Override
    public Integer call() {
        Path sample = Path.of(System.getProperty("jitlake.home", ""), "datasets", "sample");
        IngestOptions options = IngestOptions.defaults().withLabels(Map.of("corpus", "sample"));
        IngestSummary summary = IngestDisplay.ingestQuietly(this, options, List.of(sample.toString()));
        // A note says that the lake had the sample already, without the label.
        Selection selection = Selection.of(summary.notes().isEmpty() ? List.of("corpus=sample") : List.of());
        Headlines.print(ReportCommand.write(this, selection, Map.of(), file), this);
        out().println();
        out().println(Headlines.prose().wrap("The charts, all findings and their caveats are in " + file + ". Next:"));
        NEXT.forEach(command -> out().println("  " + onThisLake(command)));
        out().println("  jitlake capture hotspot --out traces -- java -jar app.jar");
        return summary.any(FileStatus.REJECTED) ? ExitStatus.FILES_REJECTED : ExitStatus.DONE;
    }
}
