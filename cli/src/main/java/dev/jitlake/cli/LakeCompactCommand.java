package dev.jitlake.cli;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.lake.upkeep.Compaction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "compact",
        description = "Merge small files, so that queries open fewer. No row changes.",
        footer = {"", "Example:", "  jitlake lake compact --lake /data/lake"})
final class LakeCompactCommand implements Runnable {
    @Mixin
    LakeOption lake;

    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        Compaction done = Compaction.run(lake.lake());
        spec.commandLine()
                .getErr()
                .println(
                        done.merged() == 0
                                ? "Nothing to merge"
                                : "Merged " + Text.count(done.merged(), "file") + " into "
                                        + Text.count(done.written()));
    }
}
