package dev.jitlake.cli.query;

import dev.jitlake.cli.common.BaseCommand;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.Parameter;
import picocli.CommandLine.Command;

@Command(
        name = "jobs",
        description = "List the built-in jobs, each with its question and parameters.",
        footer = {"", "Example:", "  jitlake jobs | less"})
public final class JobsCommand extends BaseCommand implements Runnable {
    @Override
    public void run() {
        for (Job job : Jobs.builtIn()) {
            out().println(describe(job));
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
