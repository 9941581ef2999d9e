package dev.jitlake.lake.upkeep;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Selectors;
import dev.jitlake.lake.Transaction;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.parquet.StoredRow;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import dev.jitlake.schemas.TombstoneRow;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Undoes a drop.
 *
 * @param restored the runs that are back, with their rows and labels
 * @param vacuumed the runs whose rows a vacuum has deleted; the next ingest of their files reads them again
 * @param succeeded the runs that may be of one process with a run that came since, and would count it twice; the next
 *     ingest of their files reads them again, and merges the two
 */
public record Restoration(List<String> restored, List<String> vacuumed, List<String> succeeded) {
    /** Tells runs of one process. The caller supplies it, since only an ingest can weigh the files' keys. */
    @FunctionalInterface
    public interface SameProcess {
        /** Those of some dropped runs that may be of one process with one of the others, which may be dropped too. */
        Set<String> among(Set<String> dropped, Set<String> others, Lake lake, Snapshot snapshot);
    }

    /** Brings back the dropped runs that match, or only tells which they are. */
    public static Restoration run(Lake lake, Selectors where, SameProcess sameProcess, boolean dryRun) {
        return Transaction.run(lake, transaction -> {
            Map<String, StoredRun> dropped = StoredRun.dropped(lake, transaction.base());
            Map<String, StoredRun> live = StoredRun.live(lake, transaction.base());
            Set<String> runs = StoredRun.select(where, dropped, live);
            Map<Long, Set<String>> byCommit = new TreeMap<>();
            Set<String> succeeded = new TreeSet<>();
            for (String run : runs) {
                long commit = Objects.requireNonNull(dropped.get(run)).lastCommit();
                (live.containsKey(run) ? succeeded : byCommit.computeIfAbsent(commit, key -> new HashSet<>())).add(run);
            }
            Set<String> restored = new TreeSet<>();
            Set<String> vacuumed = new TreeSet<>();
            byCommit.forEach((commit, ofCommit) -> {
                Snapshot before = transaction.history().at(commit);
                Set<String> since = new HashSet<>(live.keySet());
                since.addAll(restored);
                since.removeAll(before.runs(Table.RUNS));
                succeeded.addAll(sameProcess.among(ofCommit, since, lake, transaction.base()));
                ofCommit.removeAll(succeeded);
                List<Part> parts = partsOf(ofCommit, before);
                boolean kept = transaction.history().keeps(commit, parts);
                (kept ? restored : vacuumed).addAll(ofCommit);
                if (kept && !dryRun) {
                    parts.forEach(part -> transaction.copy(part, row -> ofCommit.contains(row.runId())));
                }
            });
            if (!runs.isEmpty() && !dryRun) {
                forget(lake, transaction, runs);
                // An ingest that came between may have skipped another file of these runs.
                transaction.commit(Commit.RESTORE, other -> other.add().isEmpty());
            }
            return new Restoration(List.copyOf(restored), List.copyOf(vacuumed), List.copyOf(succeeded));
        });
    }

    private static List<Part> partsOf(Set<String> runs, Snapshot snapshot) {
        return snapshot.parts().stream()
                .filter(part -> part.table() != Table.TOMBSTONES && !Collections.disjoint(runs, part.runs()))
                .toList();
    }

    /** Removes the tombstones, and the rows that tell an ingest to pass over the runs' files or their archives. */
    private static void forget(Lake lake, Transaction transaction, Set<String> runs) {
        for (Part part : transaction.base().parts(Table.TOMBSTONES, runs)) {
            transaction.rewrite(part, row -> !runs.contains(row.runId()));
        }
        Set<String> messages =
                runs.stream().map(TombstoneRow::messageFor).collect(Collectors.toCollection(HashSet::new));
        Set<String> archives = new HashSet<>();
        Set<Part> affected = new HashSet<>();
        List<Part> files = transaction.base().parts(Table.FILES);
        for (Part part : files) {
            lake.read(part, Set.of("path", "member", "message"), row -> {
                if (messages.contains(row.text("message"))) {
                    affected.add(part);
                    if (row.text("member") != null) {
                        archives.add(row.text("path"));
                    }
                }
            });
        }
        for (Part part : files) {
            if (!archives.isEmpty()) {
                lake.read(part, Set.of("path", "member"), row -> {
                    if (isAmong(archives, row)) {
                        affected.add(part);
                    }
                });
            }
            if (affected.contains(part)) {
                transaction.rewrite(part, row -> !messages.contains(row.text("message")) && !isAmong(archives, row));
            }
        }
    }

    private static boolean isAmong(Set<String> archives, StoredRow file) {
        return file.runId() == null && file.text("member") == null && archives.contains(file.text("path"));
    }
}
