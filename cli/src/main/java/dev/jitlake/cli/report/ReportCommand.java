package dev.jitlake.cli.report;

import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.cli.common.SidesOption;
import dev.jitlake.cli.common.SnapshotCommand;
import dev.jitlake.cli.common.WhereOption;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.report.Report;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Print the findings, and write them with charts and tables as one offline HTML page.",
        footer = {
            "",
            "Examples:",
            "  jitlake report --where runtime=hotspot --out hotspot.html",
            "  jitlake report --base build=old --head build=new"
        })
public final class ReportCommand extends SnapshotCommand implements Runnable {
    @Option(names = "--out", paramLabel = "FILE", description = "The page to write. Default: report.html.")
    Path file = Path.of("report.html");

    @Mixin
    WhereOption where;

    @Mixin
    SidesOption sides;

    /** The findings go to standard output, and the notes to standard error. */
    @Override
    public void run() {
        Report report = write(this, where.selection(), sides.parameters(), file);
        Headlines.print(report, this);
        PrintWriter out = out();
        for (Report.Finding finding : report.findings()) {
            out.println();
            out.println(Headlines.prose().wrap(Text.visible(finding.subject() + ": " + finding.scope())));
            finding.statements().forEach(statement -> out.println(bullet(statement.text())));
        }
        out.println();
        out.flush();
        printNotes(report.notes());
        remark("Wrote the report to " + file);
    }

    static Report write(LakeCommand command, Selection selection, Map<String, String> comparison, Path file) {
        Report report;
        try (Analysis analysis = command.open(selection)) {
            report = Report.of(analysis, comparison);
        }
        report.write(file);
        return report;
    }

    /** A list item, broken at spaces but not around an equals sign. */
    private static String bullet(String sentence) {
        String bound = "\u00a0=\u00a0";
        return Headlines.prose()
                .wrap("  - " + sentence.replace(" = ", bound), "    ")
                .replace(bound, " = ");
    }
}
