package dev.jitlake.lake.upkeep;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Transaction;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.CommitUnknownException;
import dev.jitlake.lake.log.Log;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.mirror.DeltaLog;
import dev.jitlake.lake.storage.PartFolders;
import dev.jitlake.lake.storage.Storage;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Deletes the files that no kept snapshot needs. It first commits what it gives up, and only then deletes, so that no
 * other writer can come to rely on such a file. On a full disk it deletes just enough to make room for that commit.
 */
public final class Vacuum {
    public static final Duration DEFAULT_GRACE = Duration.ofDays(7);

    /** A draft of a commit lives for moments, but its writer would fail without it. */
    private static final Duration DRAFT_GRACE = Duration.ofHours(1);

    private static final Pattern DRAFT = Pattern.compile("([0-9]+\\.json|empty-[0-9]+\\.parquet)\\..*tmp");

    /**
     * What a vacuum deleted.
     *
     * @param replaced parts that commits had removed
     * @param unfinished files that were never committed
     * @param bytesHeld the size of the files that are not live, but stay for the grace period or for a tag
     */
    public record Outcome(int replaced, int unfinished, long bytes, long bytesHeld) {}

    /** The commits from which, and up to which, a part was live. */
    private record Life(long added, long removed) {}

    /** A file to delete; a part goes by its path in the log. */
    private record Waste(String path, long bytes, boolean wasCommitted) {}

    private final Lake lake;
    private final Instant cutoff;
    private final Map<String, Life> lives = new HashMap<>();
    private final List<Waste> deleted = new ArrayList<>();
    private long held;
    private long replayed;

    /** The commit that was the latest at the cutoff. */
    private long oldestInGrace;

    private Vacuum(Lake lake, Instant cutoff) {
        this.lake = lake;
        this.cutoff = cutoff;
    }

    /**
     * Keeps the tagged snapshots, those that were the latest at any time in the grace period, and newer files.
     *
     * @param dryRun whether only to tell what would be deleted
     */
    public static Outcome run(Lake lake, Duration grace, boolean dryRun) {
        Vacuum vacuum = new Vacuum(lake, Instant.now().minus(grace));
        Snapshot base = Transaction.run(lake, transaction -> vacuum.attempt(transaction, dryRun));
        if (!dryRun) {
            lake.migrate();
            try {
                lake.mirrors().dropCopies(base);
            } catch (IOException e) {
                throw lake.storage().failure("write to", e);
            } finally {
                lake.mend();
            }
        }
        int replaced = (int) vacuum.deleted.stream().filter(Waste::wasCommitted).count();
        return new Outcome(replaced, vacuum.deleted.size() - replaced, vacuum.bytesDeleted(), vacuum.held);
    }

    private Snapshot attempt(Transaction transaction, boolean dryRun) {
        Snapshot base = transaction.base();
        replayUpTo(base.version());
        long horizon = Math.max(base.horizon(), oldestInGrace);
        NavigableSet<Long> tagged = new TreeSet<>(base.tags().values());
        Predicate<Life> spent = life -> life.removed <= horizon
                && tagged.subSet(life.added, life.removed).isEmpty();
        deleteDrafts(dryRun);
        Deque<Waste> waste = new ArrayDeque<>(waste(spent));
        if (dryRun) {
            deleted.addAll(waste);
            return base;
        }
        // The log may not yet tell of files that are gone, if the last vacuum had no room to say so.
        boolean advances = waste.stream().anyMatch(Waste::wasCommitted)
                || lives.values().stream().anyMatch(life -> life.removed > base.horizon() && spent.test(life));
        List<String> forbidden = waste.stream()
                .filter(part -> !part.wasCommitted)
                .map(Waste::path)
                .sorted()
                .toList();
        Commit commit =
                new Commit(Commit.VACUUM, Instant.now(), List.of(), forbidden, Map.of(), advances ? horizon : 0);
        if ((advances || !forbidden.isEmpty()) && announce(transaction, commit, waste)) {
            waste.forEach(this::delete);
        }
        return base;
    }

    /** In the order in which to make room: no writer can be waiting to commit a replaced part. */
    private List<Waste> waste(Predicate<Life> spent) {
        List<Waste> waste = new ArrayList<>();
        held = 0;
        for (Table table : Table.values()) {
            Map<String, Storage.Entry> files = new HashMap<>();
            for (String folder : lake.folders().places(table.sqlName())) {
                lake.folders().list(folder).forEach(file -> files.put(table.sqlName() + "/" + file.name(), file));
            }
            files.forEach((path, file) -> {
                Life life = lives.get(path);
                if (life == null ? !PartFolders.isPartName(file.name()) : life.removed == Long.MAX_VALUE) {
                    return;
                }
                if (life == null ? file.modified().isBefore(cutoff) : spent.test(life)) {
                    waste.add(new Waste(path, file.bytes(), life != null));
                } else {
                    held += file.bytes();
                }
            });
        }
        waste.sort(Comparator.comparing(Waste::wasCommitted)
                .thenComparingLong(Waste::bytes)
                .reversed());
        return waste;
    }

    /** Commits, and deletes one part each time that the store takes no commit. */
    private boolean announce(Transaction transaction, Commit commit, Deque<Waste> waste) {
        while (true) {
            try {
                return transaction.commit(commit);
            } catch (CommitUnknownException e) {
                throw e;
            } catch (JitlakeException e) {
                if (transaction.isOvertaken()) {
                    return false;
                } else if (waste.isEmpty()) {
                    throw deleted.isEmpty()
                            ? e
                            : new JitlakeException(
                                    "deleted " + deleted.size() + " files of " + bytesDeleted() + " bytes, but still "
                                            + e.getMessage(),
                                    e);
                }
                delete(waste.remove());
            }
        }
    }

    private void replayUpTo(long version) {
        for (; replayed < version; replayed++) {
            long number = replayed + 1;
            Commit commit = lake.log().commit(number);
            for (String path : commit.remove()) {
                lives.computeIfPresent(path, (key, life) -> new Life(life.added, Math.min(life.removed, number)));
            }
            commit.add().forEach(part -> lives.put(part.path(), new Life(number, Long.MAX_VALUE)));
            // Writers' clocks may disagree, so the first commit that claims to be recent ends the old ones.
            if (oldestInGrace == replayed && !commit.at().isAfter(cutoff)) {
                oldestInGrace = number;
            }
        }
    }

    private void deleteDrafts(boolean dryRun) {
        Instant abandoned = Instant.now().minus(DRAFT_GRACE);
        List<String> folders = new ArrayList<>(List.of(Log.COMMITS, Log.CHECKPOINTS));
        for (Table table : Table.values()) {
            folders.add(lake.folders().home(table));
            folders.add(lake.folders().home(table) + DeltaLog.FOLDER);
        }
        for (String folder : folders) {
            for (Storage.Entry file : lake.folders().list(folder)) {
                if (DRAFT.matcher(file.name()).matches() && file.modified().isBefore(abandoned)) {
                    String path = folder + "/" + file.name();
                    if (!dryRun) {
                        delete(path);
                    }
                    deleted.add(new Waste(path, file.bytes(), false));
                }
            }
        }
    }

    private long bytesDeleted() {
        return deleted.stream().mapToLong(Waste::bytes).sum();
    }

    private void delete(Waste part) {
        lake.folders().places(part.path).forEach(this::delete);
        deleted.add(part);
    }

    private void delete(String path) {
        try {
            lake.storage().delete(path);
        } catch (IOException e) {
            throw lake.storage().failure("delete " + path + " from", e);
        }
    }
}
