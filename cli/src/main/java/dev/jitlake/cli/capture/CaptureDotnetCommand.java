package dev.jitlake.cli.capture;

import dev.jitlake.capture.Workload;
import dev.jitlake.capture.dotnet.AssemblyCompile;
import dev.jitlake.capture.dotnet.AssemblyCompile.Variant;
import dev.jitlake.capture.dotnet.Installation;
import dev.jitlake.capture.dotnet.ProgramTracing;
import dev.jitlake.capture.dotnet.SizeTables;
import dev.jitlake.cli.common.BaseCommand;
import dev.jitlake.cli.common.DotnetOption;
import dev.jitlake.ingest.dotnet.nettrace.SizeTableWriter;
import dev.jitlake.lab.dotnet.MarginalAssemblies;
import dev.jitlake.lab.marginal.MarginalOptions;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jitlake capture dotnet}. */
@Command(
        name = "dotnet",
        sortOptions = false,
        customSynopsis = {
            "jitlake capture dotnet (--assembly A)... [OPTIONS] --out DIR",
            "       jitlake capture dotnet [OPTIONS] --out DIR -- dotnet app.dll"
        },
        description = {
            "Force-compile every method of assemblies, or record a real program, on a stock .NET 6 or later.",
            "A flag is a knob without its DOTNET_ prefix, with a number in decimal: JitExtDefaultPolicyMaxIL=32.",
            "Force-compiling may run the target's initializers, with your rights: capture only code that you trust."
        },
        footer = {
            "",
            "Examples:",
            "  jitlake capture dotnet --out traces -- dotnet app.dll",
            "  jitlake capture dotnet --assembly System.Private.Xml --out xml",
            "  jitlake capture dotnet --assembly System.Linq --marginal --roots 500 --out m"
        })
final class CaptureDotnetCommand extends BaseCommand implements Callable<Integer> {
    @Option(
            names = "--assembly",
            paramLabel = "A",
            description = "An assembly to compile: a file, or a library of the runtime such as System.Private.Xml.")
    List<String> assemblies = new ArrayList<>();

    @Mixin
    DotnetOption installation;

    @Option(names = "--no-samples", description = "Record a program without CPU and allocation samples, which slow it.")
    boolean withoutSamples;

    @Mixin
    MarginalMixin marginal;

    @Mixin
    CaptureMixin shared;

    @Parameters(
            paramLabel = "COMMAND",
            description = "The program to record, after --. Every .NET process that it starts is a run.")
    List<String> command = new ArrayList<>();

    @Override
    public Integer call() {
        CaptureMixin.requireProgramFirst(command);
        boolean isProgram = !command.isEmpty();
        MarginalOptions steps = marginal.options();
        if (isProgram && steps != null) {
            throw new UsageException("on .NET, --marginal cannot measure a running program; in place of the command,"
                    + " give its assemblies with --assembly");
        } else if (isProgram != assemblies.isEmpty()) {
            throw new UsageException("give either --assembly to force-compile, or a program to record after --");
        }
        Optional<Installation> dotnet = Installation.forCommand(command, installation.root);
        SizeTables sizes = (trace, table) -> SizeTableWriter.write(trace, table, this::warn);
        Function<Variant, AssemblyCompile> forced =
                variant -> new AssemblyCompile(dotnet, assemblies, shared.sweep(), sizes, variant, this::warn);
        Workload workload = isProgram
                ? new ProgramTracing(dotnet, command, !withoutSamples, shared.sweep(), sizes, this::warn)
                : steps == null
                        ? forced.apply(Variant.NONE)
                        : new MarginalAssemblies(dotnet, forced, steps, System.getenv(), err()::println);
        return shared.capture(workload, isProgram, this);
    }
}
