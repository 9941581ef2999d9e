package dev.jitlake.lake.upkeep;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Selectors;
import dev.jitlake.lake.Transaction;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.parquet.StoredRow;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.Table;
import dev.jitlake.schemas.TombstoneRow;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes runs out of a lake, and leaves tombstones that keep them out. */
public final class Drop {
    private final Transaction transaction;
    private final Map<String, StoredRun> live;
    private final Set<String> runs;
    private final Instant now = Instant.now();

    private Drop(Transaction transaction, Map<String, StoredRun> live, Set<String> runs) {
        this.transaction = transaction;
        this.live = live;
        this.runs = runs;
    }

    /**
     * Drops the runs that match, and returns their ids.
     *
     * @param before only those that started earlier, or were ingested earlier if they have no start; null for all
     * @param dryRun whether only to tell which they are
     */
    public static List<String> run(Lake lake, Selectors where, @Nullable Instant before, boolean dryRun) {
        return Transaction.run(lake, transaction -> {
            Map<String, StoredRun> live = StoredRun.live(lake, transaction.base());
            Set<String> runs = StoredRun.select(where, live, StoredRun.dropped(lake, transaction.base()));
            runs.removeIf(run -> before != null
                    && !Objects.requireNonNull(live.get(run)).time().isBefore(before));
            if (!runs.isEmpty() && !dryRun) {
                new Drop(transaction, live, runs).commit();
            }
            return List.copyOf(runs);
        });
    }

    private void commit() {
        Set<String> withoutFile = new HashSet<>(runs);
        for (Part part : transaction.base().parts()) {
            if (part.table() == Table.TOMBSTONES || Collections.disjoint(runs, part.runs())) {
                continue;
            }
            if (part.table() == Table.FILES) {
                transaction.rewrite(part, this::bury);
                part.runs().forEach(withoutFile::remove);
            } else if (runs.containsAll(part.runs())) {
                transaction.remove(part);
            } else {
                transaction.rewrite(part, row -> !runs.contains(row.runId()));
            }
        }
        withoutFile.forEach(run -> transaction.add(run, tombstone(run)));
        transaction.commit(
                Commit.DROP, other -> other.add().stream().allMatch(part -> Collections.disjoint(runs, part.runs())));
    }

    /** The file keeps its row, so that an ingest need not open it again. */
    private boolean bury(StoredRow file) {
        String run = file.runId();
        if (run != null && runs.contains(run)) {
            TombstoneRow tombstone = tombstone(run);
            tombstone.path = file.text("path");
            tombstone.member = file.text("member");
            tombstone.contentHash = file.text("content_hash");
            tombstone.sizeBytes = file.number("size_bytes");
            tombstone.format = file.text("format");
            tombstone.identity = file.text("identity");
            tombstone.affinity = file.text("affinity");
            tombstone.startedAt = file.instant("started_at");
            transaction.add(run, tombstone);
            file.set(Column.RUN_ID, null);
            file.set("status", Column.textOf(FileStatus.SKIPPED));
            file.set("message", TombstoneRow.messageFor(run));
            file.set("read_with", null);
        }
        return true;
    }

    private TombstoneRow tombstone(String run) {
        Selectors.Run facts = Objects.requireNonNull(live.get(run)).facts();
        TombstoneRow tombstone = new TombstoneRow(now, transaction.base().version(), facts.labels());
        tombstone.runtime = facts.columns().get("runtime");
        tombstone.runtimeVersion = facts.columns().get("runtime_version");
        tombstone.instrumentation = facts.columns().get("instrumentation");
        return tombstone;
    }
}
