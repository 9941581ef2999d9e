package dev.jitlake.cli.report;

import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.cli.common.StandardOutput;
import dev.jitlake.jobs.output.Layout;
import dev.jitlake.jobs.output.Units;
import dev.jitlake.report.Report;
import java.io.PrintWriter;

/** A report's first screen as text: what was studied, and the weightiest findings with their next commands. */
final class Headlines {
    private static final int LINE_WIDTH = 100;

    private Headlines() {}

    /** Sentences read badly across a wide terminal. */
    static Layout prose() {
        return new Layout(
                Units.HUMAN, Math.min(LINE_WIDTH, StandardOutput.layout().width()));
    }

    static void print(Report report, LakeCommand command) {
        PrintWriter out = command.out();
        out.println(prose().wrap(report.summary()));
        for (Report.Headline headline : report.headlines()) {
            out.println();
            out.println(prose().wrap(headline.title() + " (" + headline.scope() + ")"));
            if (!headline.text().isEmpty()) {
                out.println(prose().wrap("  " + headline.text()));
            }
            // Not broken, so that it can be pasted.
            out.println("  " + command.onThisLake(headline.command()));
        }
    }
}
