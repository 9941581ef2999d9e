package dev.jitlake.cli.lake;

import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.cli.common.WhereOption;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.lake.Selectors;
import dev.jitlake.lake.upkeep.Labelling;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "label",
        description = "Set or remove labels of stored runs.",
        footer = {"", "Example:", "  jitlake lake label release=25.1 --remove candidate --where build=1234"})
final class LabelCommand extends LakeCommand implements Runnable {
    @Parameters(paramLabel = "KEY=VALUE", description = "A label to set.")
    Map<String, String> labels = new LinkedHashMap<>();

    @Option(names = "--remove", paramLabel = "KEY", description = "A label to remove.")
    List<String> removed = new ArrayList<>();

    @Option(names = "--all", description = "Every run, in place of --where.")
    boolean all;

    @Mixin
    WhereOption where;

    @Override
    public void run() {
        if (labels.isEmpty() && removed.isEmpty()) {
            throw new UsageException("give a KEY=VALUE to set, or --remove KEY");
        } else if (all != where.selectors.isEmpty()) {
            throw new UsageException("say which runs to label, with either --where or --all");
        }
        Labelling done = Labelling.run(lake(), new Selectors(where.selectors), labels, removed);
        err().println("Changed the labels of " + Text.count(done.changed()) + " of "
                + Text.count(done.matched(), "run"));
    }
}
