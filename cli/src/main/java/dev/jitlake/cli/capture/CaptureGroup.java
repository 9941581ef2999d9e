package dev.jitlake.cli.capture;

import picocli.CommandLine.Command;

/** {@code jitlake capture}: one subcommand for each runtime. */
@Command(
        name = "capture",
        description = "Record traces: force-compile a library, or run a program.",
        synopsisSubcommandLabel = "RUNTIME",
        subcommands = {CaptureHotspotCommand.class, CaptureDotnetCommand.class},
        footer = {
            "",
            "Examples:",
            "  jitlake capture hotspot --out traces -- java -jar app.jar",
            "  jitlake capture dotnet --assembly System.Private.Xml --out xml"
        })
public final class CaptureGroup {}
