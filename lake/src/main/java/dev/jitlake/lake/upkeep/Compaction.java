package dev.jitlake.lake.upkeep;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Transaction;
import dev.jitlake.lake.Widening;
import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Merges small parts, since a query pays for every file that it opens. No row changes.
 *
 * @param merged how many parts went in
 * @param written how many came out
 */
public record Compaction(int merged, int written) {
    /** A larger part is left alone, so that a nightly compaction does not copy much to append little. */
    private static final long SMALL_BYTES = 32L << 20;

    private static final long PART_BYTES = 128L << 20;

    /** So much is committed at a time, and so at most lost to an interruption or to another writer. */
    private static final long COMMIT_BYTES = 256L << 20;

    public static Compaction run(Lake lake) {
        Widening widened = Widening.run(lake, Set.of());
        int merged = widened.read();
        int written = widened.written();
        while (true) {
            Round round = Transaction.run(lake, Compaction::round);
            merged += round.merged;
            written += round.written;
            if (round.last) {
                lake.migrate();
                return new Compaction(merged, written);
            }
        }
    }

    private record Round(int merged, int written, boolean last) {}

    private static Round round(Transaction transaction) {
        List<List<Part>> bins = bins(transaction.base());
        int merged = 0;
        int taken = 0;
        for (long bytes = 0; taken < bins.size() && bytes < COMMIT_BYTES; taken++) {
            for (Part part : bins.get(taken)) {
                transaction.rewrite(part, row -> true);
                bytes += part.bytes();
                merged++;
            }
            transaction.finish(bins.get(taken).get(0).table());
        }
        int written = merged == 0
                ? 0
                : transaction.commit(Commit.COMPACT, other -> true).size();
        return new Round(merged, written, taken == bins.size());
    }

    /** The parts to merge. They keep their order, so that the runs of one night stay together. */
    static List<List<Part>> bins(Snapshot snapshot) {
        List<List<Part>> bins = new ArrayList<>();
        for (Table table : Table.values()) {
            long bytes = PART_BYTES;
            for (Part part : snapshot.parts(table)) {
                if (part.bytes() < SMALL_BYTES) {
                    if (bytes + part.bytes() > PART_BYTES) {
                        bins.add(new ArrayList<>());
                        bytes = 0;
                    }
                    bins.get(bins.size() - 1).add(part);
                    bytes += part.bytes();
                }
            }
        }
        bins.removeIf(bin -> bin.size() < 2);
        return bins;
    }
}
