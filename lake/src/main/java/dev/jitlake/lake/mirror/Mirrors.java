package dev.jitlake.lake.mirror;

import dev.jitlake.lake.log.Log;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.PartFolders;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What other people's tools read in place of the log: the tables' folders and their Delta logs. Both are derived from the
 * latest snapshot, by any number of processes at once and without a lock, so one that is killed leaves nothing to undo.
 */
public final class Mirrors {
    private final Log log;
    private final String location;
    private final TableFolders folders;
    private final List<DeltaLog> deltaLogs = new ArrayList<>();

    public Mirrors(Log log, PartFolders homes) {
        this.log = log;
        this.location = homes.storage().location("");
        this.folders = new TableFolders(homes);
        for (Table table : Table.values()) {
            deltaLogs.add(new DeltaLog(log, homes, table));
        }
    }

    /**
     * Brings them up to the latest commit, and returns what prevented that. Nothing is written if they are in step.
     *
     * @param known any snapshot of format 2
     */
    public synchronized Set<String> follow(Snapshot known) {
        Set<String> problems = new LinkedHashSet<>();
        attempt(problems, () -> {
            Snapshot snapshot = known;
            boolean changed;
            do {
                Map<Table, Set<String>> listed = folders.list();
                snapshot = snapshot.after(log.after(snapshot.version()));
                changed = folders.follow(listed, snapshot);
                for (DeltaLog delta : deltaLogs) {
                    changed |= delta.follow(snapshot, known);
                }
                // What was added on a snapshot that is no longer the latest may undo the work of a later writer.
            } while (changed && log.has(snapshot.version() + 1));
        });
        return problems;
    }

    /** Reads them whole, mends what it can, and returns what stays wrong. */
    public synchronized List<String> problems() {
        Snapshot latest = log.latest();
        if (!log.isMirrored(latest)) {
            return List.of();
        }
        Set<String> problems = new LinkedHashSet<>();
        deltaLogs.forEach(delta -> attempt(problems, delta::clearIfUnsound));
        problems.addAll(follow(latest));
        problems.addAll(folders.damagedCopies(latest));
        return List.copyOf(problems);
    }

    /** Frees the room that a copy of the lake takes for having lost its links. The next {@link #follow} links it again. */
    public void dropCopies(Snapshot snapshot) throws IOException {
        folders.dropCopies(snapshot);
    }

    private interface Step {
        void run() throws IOException;
    }

    private void attempt(Set<String> problems, Step step) {
        try {
            step.run();
        } catch (IOException e) {
            problems.add(
                    location + ": cannot update the tables' folders and Delta logs: " + JitlakeException.causeOf(e));
        } catch (RuntimeException e) {
            // Also the unforeseen: a writer that took this for the failure of its commit would delete live parts.
            problems.add(e instanceof JitlakeException ? e.getMessage() : location + ": " + e);
        }
    }
}
