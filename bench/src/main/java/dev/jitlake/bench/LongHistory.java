package dev.jitlake.bench;

import dev.jitlake.capture.files.Folders;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.parquet.PartWriter;
import dev.jitlake.lake.upkeep.Compaction;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Synthetic lakes in which each commit adds a part with one run. */
final class LongHistory {
    /** The worst case: the most commits that can follow a checkpoint. */
    static final int COMMITS = 10_049;

    private LongHistory() {}

    /**
     * Makes a lake, unless it is there from an earlier time.
     *
     * @param compactEvery so many commits; 0 for never
     */
    static Path lake(Path scratch, int commits, int compactEvery) throws IOException {
        Path folder = scratch.resolve("history-" + commits + "-" + compactEvery);
        Lake lake = Lake.at(folder);
        if (Files.exists(folder) && lake.snapshot().version() != commits) {
            Folders.delete(folder);
        }
        for (Snapshot base = lake.snapshot(); base.version() < commits; ) {
            if (compactEvery != 0 && base.version() % compactEvery == compactEvery - 1) {
                Compaction.run(lake);
                base = lake.snapshot();
            } else {
                Commit commit = oneRun(lake, Ids.run(Long.toString(base.version())));
                lake.tryCommit(base, commit);
                base = base.after(List.of(commit));
            }
        }
        return folder;
    }

    private static Commit oneRun(Lake lake, String id) {
        try (PartWriter writer = lake.newPart(Table.RUNS)) {
            writer.add(id, new RunRow(RunKind.PROCESS, null, Map.of(), Map.of()));
            return new Commit("ingest", Instant.now(), List.of(Objects.requireNonNull(writer.finish())), List.of());
        }
    }
}
