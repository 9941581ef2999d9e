package dev.jitlake.cli.ingest;

import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.LakeCommand;
import dev.jitlake.ingest.IngestSummary;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "ingest",
        description = {
            "Read traces into the lake.",
            "Formats are recognised by content. Running it again adds only what is new."
        },
        footer = {"%nExample:", "  jitlake ingest traces/ nightly.tar.gz --label build=1234"})
public final class IngestCommand extends LakeCommand implements Callable<Integer> {
    @Mixin
    IngestMixin ingest;

    @Override
    public Integer call() {
        IngestSummary summary = IngestDisplay.ingest(this, ingest.options(), ingest.paths);
        return ingest.isFaulty(summary) ? ExitStatus.FILES_REJECTED : ExitStatus.DONE;
    }
}
