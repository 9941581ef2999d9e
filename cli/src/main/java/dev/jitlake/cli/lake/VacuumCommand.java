package dev.jitlake.cli.lake;

import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.cli.common.SpanConverter;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.lake.upkeep.Vacuum;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "vacuum",
        description = {
            "Delete the files that were replaced, dropped or left unfinished before the grace period.",
            "Earlier snapshots can then no longer be queried, unless they are tagged."
        },
        footer = {"", "Example:", "  jitlake lake vacuum --grace 12h --dry-run"})
final class VacuumCommand extends LakeCommand implements Runnable {
    @Option(
            names = "--grace",
            paramLabel = "AGE",
            converter = SpanConverter.class,
            description = "Longer than any ingest or query takes, as in 12h. Default: 7d.")
    Duration grace = Vacuum.DEFAULT_GRACE;

    @Option(names = "--dry-run", description = "Only tell what would be deleted.")
    boolean dryRun;

    @Override
    public void run() {
        Vacuum.Outcome done = Vacuum.run(lake(), grace, dryRun);
        String held = done.bytesHeld() == 0
                ? ""
                : "; " + Text.bytes((double) done.bytesHeld()) + " more stay for the grace period or for tags";
        err().println((dryRun ? "Would delete " : "Deleted ") + Text.count(done.replaced()) + " replaced and "
                + Text.count(done.unfinished()) + " unfinished files, " + Text.bytes((double) done.bytes())
                + held);
    }
}
