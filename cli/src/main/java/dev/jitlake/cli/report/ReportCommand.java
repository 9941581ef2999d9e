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
    private static final int LINE_WIDTH = 100;

    @Option(names = "--out", paramLabel = "FILE", description = "The page to write. Default: report.html.")
    Path file = Path.of("report.html");

    @Mixin
    WhereOption where;

    @Mixin
    SidesOption sides;

    @Override
    public void run() {
        report(this, where.selection(), sides.parameters(), file);
    }

    /** Writes the page, and prints the findings to standard output and the notes to standard error. */
    static void report(LakeCommand command, Selection selection, Map<String, String> comparison, Path file) {
        Report report;
        try (Analysis analysis = command.open(selection)) {
            report = Report.of(analysis, comparison);
        }
        report.write(file);
        PrintWriter out = command.out();
        out.println(report.summary());
        for (Report.Finding finding : report.findings()) {
            out.println();
            out.println(Text.visible(finding.subject() + ": " + finding.scope()));
            finding.statements().forEach(statement -> out.println(bullet(statement.text())));
        }
        out.println();
        out.flush();
        command.printNotes(report.notes());
        command.remark("Wrote the report to " + file);
    }

    /** A list item, broken at spaces. */
    private static String bullet(String sentence) {
        StringBuilder text = new StringBuilder("  -");
        int lineStart = 0;
        for (String word : sentence.split(" (?!=)(?<!= )")) {
            if (text.length() - lineStart + word.length() >= LINE_WIDTH) {
                lineStart = text.append('\n').length();
                text.append("   ");
            }
            text.append(' ').append(word);
        }
        return text.toString();
    }
}
