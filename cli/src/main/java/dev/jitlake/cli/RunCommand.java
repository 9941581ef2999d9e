package dev.jitlake.cli;

import dev.jitlake.jobs.Analysis;
import dev.jitlake.jobs.Job;
import dev.jitlake.jobs.Jobs;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Run a built-in job, or your own .sql file.",
        footer = {"", "Example:", "  jitlake run costliest-callees --param top=5 --where runtime=hotspot"})
final class RunCommand implements Callable<Integer> {
    @Parameters(paramLabel = "JOB", description = "A name that 'jitlake jobs' lists, or a .sql file.")
    String name;

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Set a parameter of the job.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Mixin
    LakeOption lake;

    @Mixin
    WhereOption where;

    @Mixin
    OutputOptions output;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        Job job = Jobs.find(name);
        try (Analysis analysis = Analysis.open(lake.lake(), where.selection())) {
            return output.write(analysis.run(job, parameters), spec.commandLine());
        }
    }
}
