package dev.jitlake.cli.lake;

import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.lake.upkeep.Compaction;
import picocli.CommandLine.Command;

@Command(
        name = "compact",
        description = "Merge small files, so that queries open fewer. No row changes.",
        footer = {"", "Example:", "  jitlake lake compact --lake /data/lake"})
final class CompactCommand extends LakeCommand implements Runnable {
    @Override
    public void run() {
        Compaction done = Compaction.run(lake());
        err().println(
                        done.merged() == 0
                                ? "Nothing to merge"
                                : "Merged " + Text.count(done.merged(), "file") + " into "
                                        + Text.count(done.written()));
    }
}
