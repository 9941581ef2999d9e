package dev.jitlake.cli.report;

import dev.jitlake.cli.common.GateOptions;
import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.cli.common.SidesOption;
import dev.jitlake.cli.common.WhereOption;
import dev.jitlake.cli.ingest.IngestDisplay;
import dev.jitlake.cli.ingest.IngestMixin;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.jobs.compare.LabelValues;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.report.nightly.Ingested;
import dev.jitlake.report.nightly.Nightly;
import dev.jitlake.report.nightly.Outputs;
import dev.jitlake.report.nightly.Summary;
import dev.jitlake.report.nightly.SummaryFiles;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "nightly",
        description = {
            "Ingest what is new, run jobs into dated files, and write the report and a JSON summary.",
            "Exit status: 0 done, 1 a step failed, 2 wrong usage, 3 files were rejected, 4 the gate did not hold."
        },
        footer = {
            "",
            "Example:",
            "  jitlake nightly traces/ --out results --job trend --param trend.top=5 \\",
            "      --base date=previous --head date=latest --fail-over code_bytes=2"
        })
public final class NightlyCommand extends LakeCommand implements Callable<Integer> {
    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "The results go to its folder date=YYYY-MM-DD.")
    Path folder;

    @Option(
            names = "--date",
            paramLabel = "YYYY-MM-DD",
            description = "Names that folder, and is the new runs' label date. Default: today in UTC.")
    LocalDate date = LocalDate.now(ZoneOffset.UTC);

    @Option(names = "--job", paramLabel = "JOB", description = "A built-in job or a .sql file. Repeat it for several.")
    List<String> jobs = new ArrayList<>();

    @Option(names = "--param", paramLabel = "JOB.NAME=VALUE", description = "Set a parameter of one of the jobs.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "parquet or csv. Default: parquet.")
    Outputs.FileFormat format = Outputs.FileFormat.PARQUET;

    @Option(names = "--compact", description = "Merge the lake's small files after the ingest.")
    boolean compacts;

    @Mixin
    GateOptions gates;

    @Mixin
    IngestMixin ingest;

    @Mixin
    WhereOption where;

    @Mixin
    SidesOption sides;

    @Override
    public Integer call() {
        SummaryFiles.in(folder, date).withdrawLatest();
        Outputs outputs = Outputs.of(jobs, parameters, format, sides.parameters(), gates.gate());
        Selection selection = where.selection();
        IngestOptions options = ingest.options().withLabelsOfNewRuns(Map.of(LabelValues.DATE, date.toString()));
        // Status 2 promises that no result was written, so all that needs no look into the lake is checked here.
        options.check();
        List<String> paths = ingest.paths.stream().map(this::reachable).toList();
        Lake target = lake();
        Summary summary = new Nightly(
                        target, folder, date, compacts, outputs, line -> err().println(Text.visibleLines(line)))
                .run(() -> ingested(IngestDisplay.ingest(this, options, paths)), () -> open(selection));
        if (root().verbose) {
            summary.failures().forEach(failure -> failure.printStackTrace(err()));
        }
        return summary.status().exitStatus();
    }

    private Ingested ingested(IngestSummary summary) {
        return new Ingested(
                summary.runsAdded(),
                summary.runsReplaced(),
                files(summary.files()),
                files(summary.unchanged()),
                summary.notes(),
                ingest.isFaulty(summary));
    }

    private static List<Ingested.File> files(List<IngestSummary.FileResult> files) {
        return files.stream()
                .map(file -> new Ingested.File(file.name(), file.status(), file.message()))
                .toList();
    }
}
