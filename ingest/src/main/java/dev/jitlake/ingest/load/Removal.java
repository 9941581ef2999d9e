package dev.jitlake.ingest.load;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.parquet.StoredRow;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes a batch's replaced runs and retired files out of the stored parts. */
public record Removal(Set<String> runs, Set<List<@Nullable Object>> files) implements Serializable {
    /** The part's path if it loses rows, and a new part with the others if there are any. */
    public record Outcome(List<String> removed, List<Part> rest) implements Serializable {}

    boolean mayTouch(Part part) {
        return part.table() == Table.FILES
                ? !files.isEmpty()
                : !runs.isEmpty() && !Collections.disjoint(runs, part.runs());
    }

    public Outcome from(Part part, Lake lake) {
        Part rest;
        if (part.table() == Table.FILES) {
            Predicate<StoredRow> leaves =
                    row -> files.contains(FileEntry.of(row).key());
            AtomicBoolean any = new AtomicBoolean();
            lake.read(part, row -> any.compareAndSet(false, leaves.test(row)));
            if (!any.get()) {
                return new Outcome(List.of(), List.of());
            }
            rest = lake.rewrite(part, leaves.negate());
        } else {
            rest = runs.containsAll(part.runs()) ? null : lake.rewrite(part, row -> !runs.contains(row.runId()));
        }
        return new Outcome(List.of(part.path()), rest == null ? List.of() : List.of(rest));
    }
}
