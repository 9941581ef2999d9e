package dev.jitlake.lake;

import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Deletes the files that no kept snapshot needs. It first commits what it gives up, and only then deletes, so that no
 * other writer can come to rely on such a file.
 */
public final class Vacuum {
    public static final Duration DEFAULT_GRACE = Duration.ofDays(7);

    /** A draft of a commit lives for moments, but its writer would fail without it. */
    private static final Duration DRAFT_GRACE = Duration.ofHours(1);

    /** Any other file in a table's folder is the user's. */
    private static final Pattern PART_NAME = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\\.parquet");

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

    private final Lake lake;
    private final Instant cutoff;
    private final Map<String, Life> lives = new HashMap<>();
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
        return Transaction.run(lake, transaction -> vacuum.attempt(transaction, dryRun));
    }

    private Outcome attempt(Transaction transaction, boolean dryRun) {
        Snapshot base = transaction.base();
        replayUpTo(base.version());
        long horizon = Math.max(base.horizon(), oldestInGrace);
        NavigableSet<Long> tagged = new TreeSet<>(base.tags().values());
        Map<String, Long> replaced = new HashMap<>();
        Map<String, Long> orphans = new HashMap<>();
        long held = 0;
        for (Table table : Table.values()) {
            for (Storage.Entry file : lake.list(table.sqlName())) {
                String path = table.sqlName() + "/" + file.name();
                Life life = lives.get(path);
                if (life == null ? !PART_NAME.matcher(file.name()).matches() : life.removed == Long.MAX_VALUE) {
                    continue;
                }
                if (life == null && file.modified().isBefore(cutoff)) {
                    orphans.put(path, file.bytes());
                } else if (life != null
                        && life.removed <= horizon
                        && tagged.subSet(life.added, life.removed).isEmpty()) {
                    replaced.put(path, file.bytes());
                } else {
                    held += file.bytes();
                }
            }
        }
        Map<String, Long> all = drafts();
        all.putAll(replaced);
        all.putAll(orphans);
        if (!dryRun && (all.isEmpty() || announce(transaction, horizon, replaced, orphans))) {
            all.keySet().forEach(this::delete);
        }
        long bytes = all.values().stream().mapToLong(Long::longValue).sum();
        return new Outcome(replaced.size(), all.size() - replaced.size(), bytes, held);
    }

    private static boolean announce(
            Transaction transaction, long horizon, Map<String, Long> replaced, Map<String, Long> orphans) {
        List<String> forbidden = new ArrayList<>(new TreeSet<>(orphans.keySet()));
        return transaction.commit(new Commit(
                Commit.VACUUM, Instant.now(), List.of(), forbidden, Map.of(), replaced.isEmpty() ? 0 : horizon));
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

    private Map<String, Long> drafts() {
        Instant abandoned = Instant.now().minus(DRAFT_GRACE);
        Map<String, Long> drafts = new HashMap<>();
        for (String folder : List.of(Log.COMMITS, Log.CHECKPOINTS)) {
            for (Storage.Entry file : lake.list(folder)) {
                if (file.name().endsWith(".tmp") && file.modified().isBefore(abandoned)) {
                    drafts.put(folder + "/" + file.name(), file.bytes());
                }
            }
        }
        return drafts;
    }

    private void delete(String path) {
        try {
            lake.storage().delete(path);
        } catch (IOException e) {
            throw lake.failure("delete " + path + " from", e);
        }
    }
}
