package dev.jitlake.cli.tune;

import dev.jitlake.cli.common.DotnetOption;
import dev.jitlake.lab.tune.TuneOptions;
import dev.jitlake.lab.tune.program.DotnetProgram;
import dev.jitlake.lab.tune.program.Program;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code jitlake tune dotnet}. */
@Command(
        name = "dotnet",
        sortOptions = false,
        customSynopsis = "jitlake tune dotnet [OPTIONS] --out DIR -- dotnet app.dll",
        description = {
            "Search the inlining knobs of a stock .NET by running a program many times.",
            "The best candidate is confirmed on fresh runs, or else nothing is recommended."
        },
        footer = {
            "",
            "Examples:",
            "  jitlake tune dotnet --budget 5m --out tuned -- dotnet app.dll",
            "  jitlake tune dotnet --goal code-size --out tuned -- dotnet app.dll"
        })
final class TuneDotnetCommand extends TuneCommand {
    @Mixin
    DotnetOption installation;

    @Override
    Program program(TuneOptions options) {
        return new DotnetProgram(command, installation.root, options.goal(), options.metric());
    }
}
