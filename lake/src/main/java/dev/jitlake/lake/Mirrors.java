package dev.jitlake.lake;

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
final class Mirrors {
    private final Lake lake;
    private final TableFolders folders;
    private final List<DeltaLog> deltaLogs = new ArrayList<>();

    Mirrors(Lake lake) {
        this.lake = lake;
        this.folders = new TableFolders(lake);
        for (Table table : Table.values()) {
            deltaLogs.add(new DeltaLog(lake, table));
        }
    }

    /**
     * Brings them up to the latest commit, and returns what prevented that. Nothing is written if they are in step.
     *
     * @param known any snapshot of format 2
     */
    synchronized Set<String> follow(Snapshot known) {
        Set<String> problems = new LinkedHashSet<>();
        attempt(problems, () -> {
            Snapshot snapshot = known;
            boolean changed;
            do {
                Map<Table, Set<String>> listed = folders.list();
                snapshot = snapshot.after(lake.commitsAfter(snapshot));
                changed = folders.follow(listed, snapshot);
                for (DeltaLog log : deltaLogs) {
                    changed |= log.follow(snapshot, known);
                }
                // What was added on a snapshot that is no longer the latest may undo the work of a later writer.
            } while (changed && lake.log().has(snapshot.version() + 1));
        });
        return problems;
    }

    /** Reads them whole, mends what it can, and returns what stays wrong. */
    synchronized List<String> problems() {
        Snapshot latest = lake.log().latest();
        if (!lake.log().isMirrored(latest)) {
            return List.of();
        }
        Set<String> problems = new LinkedHashSet<>();
        deltaLogs.forEach(log -> attempt(problems, log::clearIfUnsound));
        problems.addAll(follow(latest));
        problems.addAll(folders.damagedCopies(latest));
        return List.copyOf(problems);
    }

    /** Frees the room that a copy of the lake takes for having lost its links. */
    void relink(Snapshot snapshot) {
        try {
            folders.dropCopies(snapshot);
        } catch (IOException e) {
            throw lake.failure("write to", e);
        } finally {
            lake.mend();
        }
    }

    private interface Step {
        void run() throws IOException;
    }

    private void attempt(Set<String> problems, Step step) {
        try {
            step.run();
        } catch (IOException e) {
            problems.add(lake.location() + ": cannot update the tables' folders and Delta logs: "
                    + JitlakeException.causeOf(e));
        } catch (RuntimeException e) {
            // Also the unforeseen: a writer that took this for the failure of its commit would delete live parts.
            problems.add(e instanceof JitlakeException ? e.getMessage() : lake.location() + ": " + e);
        }
    }
}
