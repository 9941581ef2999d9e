package dev.jitlake.cli.tune;

import dev.jitlake.lab.tune.TuneOptions;
import dev.jitlake.lab.tune.program.DotnetProgram;
import dev.jitlake.lab.tune.program.Program;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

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
    @Option(
            names = "--dotnet",
            paramLabel = "ROOT",
            description = "The .NET installation. Default: DOTNET_ROOT, else the dotnet on the PATH.")
    @Nullable
    Path root;

    @Override
    Program program(TuneOptions options) {
        return new DotnetProgram(command, root, options.goal(), options.metric());
    }
}
