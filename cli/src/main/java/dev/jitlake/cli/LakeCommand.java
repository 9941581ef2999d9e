package dev.jitlake.cli;

import picocli.CommandLine.Command;

/** {@code jitlake lake}: one subcommand for each task of upkeep. */
@Command(
        name = "lake",
        description = "Inspect, check and maintain the lake.",
        synopsisSubcommandLabel = "TASK",
        subcommands = {
            LakeStatusCommand.class,
            LakeVerifyCommand.class,
            LakeCompactCommand.class,
            LakeDropCommand.class,
            LakeLabelCommand.class,
            LakeTagCommand.class,
            LakeVacuumCommand.class,
            LakeViewsCommand.class
        },
        footer = {"", "Examples:", "  jitlake lake status", "  jitlake lake drop --older-than 90d --dry-run"})
final class LakeCommand {}
