package dev.jitlake.lake;

import dev.jitlake.schemas.Table;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Rewrites the parts that an earlier version wrote with fewer columns. The files in a table's folder must all have the
 * same ones: of a mixed folder, pandas silently gives the first file's columns, and DuckDB and Polars fail.
 */
final class Widening {
    private Widening() {}

    /** The tables in which a commit would put its parts beside narrower ones. */
    static Set<Table> neededBefore(Lake lake, Commit commit, Snapshot base) {
        if (!lake.storage().hasLinks()) {
            return Set.of();
        }
        Set<Table> growing = EnumSet.noneOf(Table.class);
        commit.add().stream().filter(part -> !isNarrow(part)).forEach(part -> growing.add(part.table()));
        Set<String> removed = new HashSet<>(commit.remove());
        Set<Table> mixed = EnumSet.noneOf(Table.class);
        for (Part part : base.parts()) {
            if (growing.contains(part.table()) && isNarrow(part) && !removed.contains(part.path())) {
                mixed.add(part.table());
            }
        }
        return mixed;
    }

    /** The tables that have narrow parts, on a store whose folders are read as tables. */
    static Set<Table> possibleIn(Lake lake) {
        Set<Table> tables = EnumSet.noneOf(Table.class);
        if (lake.storage().hasLinks()) {
            lake.snapshot().parts().stream().filter(Widening::isNarrow).forEach(part -> tables.add(part.table()));
        }
        return tables;
    }

    /** Each table takes one commit, which changes no row. */
    static Compaction run(Lake lake, Collection<Table> tables) {
        int read = 0;
        int written = 0;
        for (Table table : tables) {
            Compaction done = Transaction.run(lake, transaction -> widen(transaction, table));
            read += done.merged();
            written += done.written();
        }
        return new Compaction(read, written);
    }

    private static Compaction widen(Transaction transaction, Table table) {
        List<Part> narrow =
                transaction.base().parts(table).stream().filter(Widening::isNarrow).toList();
        if (narrow.isEmpty()) {
            return new Compaction(0, 0);
        }
        narrow.forEach(part -> transaction.rewrite(part, row -> true));
        return new Compaction(
                narrow.size(), transaction.commit(Commit.COMPACT, other -> true).size());
    }

    private static boolean isNarrow(Part part) {
        return part.columns() < part.table().columns().size();
    }
}
