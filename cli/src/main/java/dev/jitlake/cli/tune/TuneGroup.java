package dev.jitlake.cli.tune;

import picocli.CommandLine.Command;

/** {@code jitlake tune}: one subcommand for each runtime. */
@Command(
        name = "tune",
        description = "Find the inlining flags that a program should run with.",
        synopsisSubcommandLabel = "RUNTIME",
        subcommands = {TuneHotspotCommand.class, TuneDotnetCommand.class},
        footer = {
            "",
            "Examples:",
            "  jitlake tune hotspot --budget 5m --out tuned -- java -jar app.jar",
            "  jitlake tune dotnet --goal jit-time --out tuned -- dotnet app.dll"
        })
public final class TuneGroup {}
