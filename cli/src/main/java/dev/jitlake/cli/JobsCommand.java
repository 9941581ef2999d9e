package dev.jitlake.cli;

import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.views.Parameter;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "jobs",
        description = "List the built-in jobs, each with its question and parameters.",
        footer = {"", "Example:", "  jitlake jobs | less"})
final class JobsCommand implements Runnable {
    @Mixin
    IgnoredLakeOption lake;

    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        for (Job job : Jobs.builtIn()) {
            out.println(describe(job));
        }
    }

    /** The job's name, question and parameters. */
    static String describe(Job job) {
        StringBuilder text = new StringBuilder(job.name() + "\n  " + job.question() + "\n");
        for (Parameter parameter : job.parameters()) {
            String standard = parameter.defaultValue() == null ? "required" : "default " + parameter.defaultValue();
            text.append("    --param " + parameter.name() + "=<" + parameter.type() + ">  (" + standard + ")\n")
                    .append("        " + parameter.meaning() + "\n");
        }
        return text.toString();
    }
}
