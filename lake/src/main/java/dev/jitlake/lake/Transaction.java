package dev.jitlake.lake;

import dev.jitlake.lake.log.Commit;
import dev.jitlake.lake.log.History;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.parquet.StoredRow;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** A change that is prepared on one snapshot and then committed. Closing it deletes what was not committed. */
public final class Transaction implements AutoCloseable {
    private static final int MAX_PLANS = 100;

    private final Lake lake;
    private final History history;
    private final PartSet written;
    private final List<String> removed = new ArrayList<>();
    private boolean lost;

    private Transaction(Lake lake) {
        this.lake = lake;
        this.written = new PartSet(lake);
        this.history = lake.history();
        // A vacuum would take the parts of the commits beyond a gap for a killed writer's.
        lake.log().requireNoGapAfter(history.latest());
    }

    /** Runs a plan, and runs it again on the new snapshot as long as its commit loses to another writer. */
    public static <T> T run(Lake lake, Function<Transaction, T> plan) {
        for (int attempt = 0; attempt < MAX_PLANS; attempt++) {
            try (Transaction transaction = new Transaction(lake)) {
                T result = plan.apply(transaction);
                if (!transaction.lost) {
                    return result;
                }
            }
        }
        throw new JitlakeException(lake.location() + ": other writers changed the same files " + MAX_PLANS
                + " times over; try again later");
    }

    public History history() {
        return history;
    }

    public Snapshot base() {
        return history.latest();
    }

    public void remove(Part part) {
        removed.add(part.path());
    }

    /** Writes those rows of a part that a test keeps; the test may change them. */
    public void copy(Part part, Predicate<StoredRow> keep) {
        lake.check(part);
        lake.read(part, row -> {
            if (keep.test(row)) {
                written.writer(part.table()).copy(row);
            }
        });
    }

    /** Takes a part out and puts its kept rows in again. */
    public void rewrite(Part part, Predicate<StoredRow> keep) {
        remove(part);
        copy(part, keep);
    }

    public void add(String runId, Row row) {
        written.add(runId, row);
    }

    /** Ends a table's open part, so that further rows begin a new one. */
    public void finish(Table table) {
        written.finish(table);
    }

    /**
     * Commits, also after other writers' commits if they leave our parts alone.
     *
     * @param harmless whether the change still means the same after such a commit
     * @return the new parts; meaningless if the plan is run again
     */
    public List<Part> commit(String operation, Predicate<Commit> harmless) {
        List<Part> parts = written.take();
        Set<String> ours = new HashSet<>(removed);
        Predicate<Commit> fits = other -> Collections.disjoint(ours, other.remove()) && harmless.test(other);
        publish(
                parts,
                (latest, others) ->
                        others.stream().allMatch(fits) ? new Commit(operation, Instant.now(), parts, removed) : null);
        return parts;
    }

    /** Commits right after the snapshot that was planned on, or has the plan run again. */
    public boolean commit(Commit commit) {
        return publish(List.of(), (latest, others) -> others.isEmpty() ? commit : null);
    }

    /** Whether another writer has committed since the plan began; if so, the plan is run again. */
    public boolean isOvertaken() {
        lost = lake.log().has(base().version() + 1);
        return lost;
    }

    private boolean publish(List<Part> parts, CommitLoop.Change change) {
        lost = CommitLoop.run(lake, base(), parts, change) == null;
        return !lost;
    }

    @Override
    public void close() {
        written.close();
    }
}
