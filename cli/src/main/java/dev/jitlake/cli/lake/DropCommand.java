package dev.jitlake.cli.lake;

import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.cli.common.SpanConverter;
import dev.jitlake.cli.common.WhereOption;
import dev.jitlake.ingest.load.Successors;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.lake.Selectors;
import dev.jitlake.lake.upkeep.Drop;
import dev.jitlake.lake.upkeep.Restoration;
import dev.jitlake.schemas.UsageException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "drop",
        description = {
            "Take runs out of the lake, and print their ids.",
            "No later ingest brings them back. Their space is freed by 'jitlake lake vacuum'."
        },
        footer = {
            "",
            "Examples:",
            "  jitlake lake drop --where branch=pr-17",
            "  jitlake lake drop --older-than 90d --dry-run",
            "  jitlake lake drop --undo --where branch=pr-17"
        })
final class DropCommand extends LakeCommand implements Runnable {
    @Option(
            names = "--older-than",
            paramLabel = "AGE",
            converter = SpanConverter.class,
            description = "Only the runs that started longer ago, as in 90d. One with no start counts from its ingest.")
    @Nullable
    Duration age;

    @Option(names = "--undo", description = "Bring back the dropped runs that match --where.")
    boolean undo;

    @Option(names = "--dry-run", description = "Only list the runs.")
    boolean dryRun;

    @Mixin
    WhereOption where;

    @Override
    public void run() {
        if (undo && (age != null || where.selectors.isEmpty())) {
            throw new UsageException(
                    "--undo takes --where, and no --older-than; the table tombstones lists what was dropped");
        } else if (age == null && where.selectors.isEmpty()) {
            throw new UsageException("say which runs to drop, with --where or --older-than");
        }
        Selectors selectors = new Selectors(where.selectors);
        if (undo) {
            Restoration done = Restoration.run(lake(), selectors, new Successors(), dryRun);
            print(dryRun ? "Would restore " : "Restored ", done.restored(), "");
            String again = "; after the undo, an ingest of their files reads them again";
            if (!done.vacuumed().isEmpty()) {
                print("A vacuum has deleted the rows of ", done.vacuumed(), again);
            }
            if (!done.succeeded().isEmpty()) {
                print(
                        "Runs ingested since may hold the same process as ",
                        done.succeeded(),
                        again + ", and merges them");
            }
        } else {
            Instant before = age == null ? null : Instant.now().minus(age);
            print(dryRun ? "Would drop " : "Dropped ", Drop.run(lake(), selectors, before, dryRun), "");
        }
    }

    private void print(String verb, List<String> runs, String rest) {
        runs.forEach(run -> out().println(Text.visible(run)));
        err().println(verb + Text.count(runs.size(), "run") + rest);
    }
}
