package dev.jitlake.cli;

import dev.jitlake.ingest.IngestSummary;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "ingest",
        description = {
            "Read traces into the lake.",
            "Formats are recognised by content. Running it again adds only what is new."
        },
        footer = {"%nExample:", "  jitlake ingest traces/ nightly.tar.gz --label build=1234"})
final class IngestCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    LakeOption lake;

    @Mixin
    IngestMixin ingest;

    @Override
    public Integer call() {
        IngestSummary summary = IngestDisplay.ingest(
                lake, ingest.options(), ingest.paths, spec.commandLine().getErr());
        return ingest.isFaulty(summary) ? ExitStatus.FILES_REJECTED : ExitStatus.DONE;
    }
}
