package dev.jitlake.cli.lake;

import picocli.CommandLine.Command;

/** {@code jitlake lake}: one subcommand for each task of upkeep. */
@Command(
        name = "lake",
        description = "Inspect, check and maintain the lake.",
        synopsisSubcommandLabel = "TASK",
        subcommands = {
            StatusCommand.class,
            VerifyCommand.class,
            CompactCommand.class,
            DropCommand.class,
            LabelCommand.class,
            TagCommand.class,
            VacuumCommand.class,
            ViewsCommand.class
        },
        footer = {"", "Examples:", "  jitlake lake status", "  jitlake lake drop --older-than 90d --dry-run"})
public final class LakeGroup {}
