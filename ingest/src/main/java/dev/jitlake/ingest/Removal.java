package dev.jitlake.ingest;

import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Part;
import dev.jitlake.lake.StoredRow;
import dev.jitlake.schemas.Table;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes a batch's replaced runs and retired files out of a stored part. */
final class Removal implements Crew.Step<Part, Removal.Outcome> {
    private static final long serialVersionUID = 1;

    /** The part's path if it loses rows, and a new part with the others if there are any. */
    record Outcome(List<String> removed, List<Part> rest) implements Serializable {}

    private final Stores stores;
    private final String location;
    private final transient @Nullable Lake opened;
    private final Set<String> runs;
    private final Set<List<@Nullable Object>> files;

    Removal(Stores stores, Lake lake, Changes changes) {
        this.stores = stores;
        this.location = lake.location();
        this.opened = lake;
        this.runs = changes.removedRuns;
        this.files = changes.retiredFiles;
    }

    boolean mayTouch(Part part) {
        return part.table() == Table.FILES
                ? !files.isEmpty()
                : !runs.isEmpty() && !Collections.disjoint(runs, part.runs());
    }

    @Override
    public Outcome apply(Part part) {
        Lake lake = opened != null ? opened : stores.lake(location);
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
