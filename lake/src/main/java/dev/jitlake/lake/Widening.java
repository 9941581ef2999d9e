package dev.jitlake.lake;

import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.util.List;
import java.util.Set;

/**
 * Rewrites the parts of a local lake that an earlier version wrote with fewer columns. The files in a table's folder
 * must all have the same ones: of a mixed folder, pandas silently gives the first file's, and DuckDB and Polars fail.
 *
 * @param read how many parts went in
 * @param written how many came out
 */
public record Widening(int read, int written) {
    /** Whether a commit would put new parts beside narrower ones. A compaction widens before it begins. */
    static boolean isDueBefore(Lake lake, Commit commit, Snapshot base) {
        return !commit.add().isEmpty()
                && !commit.operation().equals(Commit.COMPACT)
                && !narrow(lake, base.parts(), Set.copyOf(commit.remove())).isEmpty();
    }

    /**
     * Each table takes one commit, which changes no row.
     *
     * @param leaving the paths of parts that are about to be removed
     */
    public static Widening run(Lake lake, Set<String> leaving) {
        int read = 0;
        int written = 0;
        List<Table> tables = narrow(lake, lake.snapshot().parts(), leaving).stream()
                .map(Part::table)
                .distinct()
                .toList();
        for (Table table : tables) {
            Widening done = Transaction.run(
                    lake,
                    transaction ->
                            widen(transaction, narrow(lake, transaction.base().parts(table), leaving)));
            read += done.read;
            written += done.written;
        }
        return new Widening(read, written);
    }

    private static Widening widen(Transaction transaction, List<Part> parts) {
        parts.forEach(part -> transaction.rewrite(part, row -> true));
        return new Widening(
                parts.size(),
                parts.isEmpty()
                        ? 0
                        : transaction.commit(Commit.COMPACT, other -> true).size());
    }

    private static List<Part> narrow(Lake lake, List<Part> parts, Set<String> leaving) {
        return parts.stream()
                .filter(part -> lake.storage().hasLinks()
                        && part.columns() < part.table().columns().size()
                        && !leaving.contains(part.path()))
                .toList();
    }
}
