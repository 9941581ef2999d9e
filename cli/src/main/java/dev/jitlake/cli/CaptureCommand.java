package dev.jitlake.cli;

import picocli.CommandLine.Command;

/** {@code jitlake capture}: one subcommand for each runtime. */
@Command(
        name = "capture",
        description = "Record traces: force-compile a library, or run a program.",
        synopsisSubcommandLabel = "RUNTIME",
        subcommands = {CaptureHotspotCommand.class, CaptureDotnetCommand.class})
final class CaptureCommand {}
