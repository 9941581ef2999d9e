package dev.jitlake.cli.query;

import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_FOOTER;

import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.GateOptions;
import dev.jitlake.cli.common.SnapshotCommand;
import dev.jitlake.cli.common.StandardOutput;
import dev.jitlake.cli.common.WhereOption;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.diff.Diff;
import dev.jitlake.jobs.diff.Opening;
import dev.jitlake.jobs.gate.Gate;
import dev.jitlake.jobs.gate.Verdict;
import dev.jitlake.jobs.hot.Directives;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Run a built-in job, or your own .sql file.",
        footer = {
            "",
            "Examples:",
            "  jitlake run costliest-callees --param top=5 --where runtime=hotspot",
            "  jitlake run hot-refusals --columns caller,line,callee,reason,flag",
            "  jitlake run diff --param base=date=previous --param head=date=latest \\",
            "      --fail-over code_bytes=2"
        })
public final class RunCommand extends SnapshotCommand implements Callable<Integer> {
    @Parameters(paramLabel = "JOB", description = "A name that 'jitlake jobs' lists, or a .sql file.")
    public String name;

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Set a parameter of the job.")
    public Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--directives",
            paramLabel = "FILE",
            description = "With hot-refusals: write HotSpot compiler directives that force the listed sites.")
    @Nullable
    Path directivesFile;

    @Mixin
    GateOptions gates;

    @Mixin
    WhereOption where;

    @Mixin
    OutputOptions output;

    /** With a job's name before --help, the help ends with what that job answers. */
    @Spec
    void explainJobInHelp(CommandSpec own) {
        own.usageMessage().sectionMap().put(SECTION_KEY_FOOTER, help -> {
            for (Job job : Jobs.builtIn()) {
                if (job.name().equals(name)) {
                    own.usageMessage().footer("", (JobsCommand.describe(job) + "\n" + job.about()).replace("%", "%%"));
                }
            }
            return help.footer();
        });
    }

    @Override
    public Integer call() {
        Job job = Jobs.find(name);
        output.shows = job.shows();
        Gate gate = gates.gate();
        gate.require(job);
        if (directivesFile != null) {
            Directives.require(job);
        }
        try (Analysis analysis = open(where.selection())) {
            if (job.name().equals(Diff.JOB)) {
                return diff(Diff.of(analysis, parameters), gate);
            }
            Result answer = analysis.stream(job, parameters);
            int status = output.write(analysis, answer, this);
            if (directivesFile != null) {
                write(Directives.of(analysis, answer), directivesFile);
            }
            return status;
        }
    }

    private void write(Directives directives, Path file) {
        directives.write(file);
        err().println("Wrote directives for " + Text.count(directives.sites(), "site") + "; run with "
                + String.join(" ", Directives.options(file)));
    }

    private int diff(Diff diff, Gate gate) {
        Verdict verdict = gate.isSet() ? gate.judge(diff.analysis(), parameters) : null;
        List<String> said = verdict == null ? List.of() : gate.describe(verdict);
        Result totals = diff.totals();
        int status = output.write(
                diff.analysis(),
                totals,
                this,
                (format, out, layout) -> new Opening(diff, totals, format).write(said, out, layout));
        said.forEach(line -> err().println(StandardOutput.layout().wrap(line)));
        return verdict == null || verdict.holds() ? status : ExitStatus.GATE_FAILED;
    }
}
