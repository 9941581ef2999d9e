package dev.jitlake.cli.lake;

import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.lake.upkeep.Tags;
import dev.jitlake.schemas.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tag",
        description = {
            "Name a snapshot, for --at, and keep it from every vacuum.",
            "'jitlake lake status' lists the tags."
        },
        footer = {"", "Example:", "  jitlake lake tag paper-2027"})
final class TagCommand extends LakeCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "Letters, digits, '.', '_' and '-'.")
    String name;

    @Option(names = "--at", paramLabel = "COMMIT|TAG", description = "The snapshot to name. Default: the latest.")
    @Nullable
    String at;

    @Option(names = "--delete", description = "Delete the tag.")
    boolean delete;

    @Override
    public void run() {
        if (!delete) {
            err().println("The tag " + name + " names commit " + Tags.add(lake(), name, at));
        } else if (at == null) {
            err().println("Deleted the tag " + name + ", which named commit " + Tags.delete(lake(), name));
        } else {
            throw new UsageException("--delete takes no --at");
        }
    }
}
