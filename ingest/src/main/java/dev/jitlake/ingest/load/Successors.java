package dev.jitlake.ingest.load;

import dev.jitlake.ingest.plan.KeyIndex;
import dev.jitlake.ingest.plan.KeyedFile;
import dev.jitlake.ingest.plan.Planner;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.lake.upkeep.Restoration;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Finds the dropped runs whose process is back in the lake. A tombstone keeps a partner out only on strong evidence,
 * lest it hold up the program's repeats, so a file that would have joined the run may have become a run of its own.
 */
public final class Successors implements Restoration.SameProcess {
    @Override
    public Set<String> among(Set<String> dropped, Set<String> others, Lake lake, Snapshot snapshot) {
        Map<String, List<KeyedFile>> runs = new HashMap<>();
        BiConsumer<String, KeyedFile> keep = (run, file) ->
                runs.computeIfAbsent(run, unused -> new ArrayList<>()).add(file);
        forEachFile(dropped, lake, snapshot, keep);
        List<KeyedFile> gone = filesOf(runs);
        KeyIndex index = new KeyIndex(gone);
        Set<String> concerned = new HashSet<>();
        forEachFile(others, lake, snapshot, (run, file) -> {
            if (index.shortlists(file)) {
                concerned.add(run);
            }
        });
        forEachFile(concerned, lake, snapshot, keep);

        Set<String> succeeded = new HashSet<>();
        List<KeyedFile> all = filesOf(runs);
        for (List<KeyedFile> process : new Planner(all, runs.values()).runs()) {
            if (process.stream().anyMatch(file -> concerned.contains(file.storedRun))) {
                process.forEach(file -> succeeded.add(Objects.requireNonNull(file.storedRun)));
            }
        }
        KeyIndex come = new KeyIndex(
                all.stream().filter(file -> concerned.contains(file.storedRun)).toList());
        gone.stream()
                .filter(come::mayPairUnseen)
                .forEach(file -> succeeded.add(Objects.requireNonNull(file.storedRun)));
        succeeded.retainAll(dropped);
        return succeeded;
    }

    private static List<KeyedFile> filesOf(Map<String, List<KeyedFile>> runs) {
        return runs.values().stream().flatMap(List::stream).toList();
    }

    /** Gives the files of live and dropped runs alike as present, which they are after the undo. */
    private static void forEachFile(
            Set<String> runs, Lake lake, Snapshot snapshot, BiConsumer<String, KeyedFile> action) {
        for (Table table : List.of(Table.FILES, Table.TOMBSTONES)) {
            for (Part part : snapshot.parts(table, runs)) {
                Grouping.forEachInRuns(lake, part, entry -> {
                    String run = Objects.requireNonNull(entry.runId());
                    if (runs.contains(run)) {
                        action.accept(run, entry.keyed(false));
                    }
                });
            }
        }
    }
}
