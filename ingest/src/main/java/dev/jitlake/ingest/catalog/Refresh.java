package dev.jitlake.ingest.catalog;

import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.Table;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Which stored files are read again though they have not changed: for a corrected reader, or for other sizes.
 *
 * @param sizeSources this ingest's value for {@code files.read_with}
 * @param retriesUnread whether the files that gave no run are tried again, since a reader may have learnt their format
 * @param stale the runs whose reader was corrected since they were stored
 * @param sized those of them that took sizes from outside their traces
 */
public record Refresh(String sizeSources, boolean retriesUnread, Set<String> stale, Set<String> sized)
        implements Serializable {
    public static Refresh forSizes(String sizeSources) {
        return new Refresh(sizeSources, false, Set.of(), Set.of());
    }

    public static Refresh of(Lake lake, Snapshot snapshot, String sizeSources) {
        Map<String, Set<String>> formats = new HashMap<>();
        Map<Set<String>, Set<String>> shared = new HashMap<>();
        Set<String> sized = new HashSet<>();
        for (Part part : snapshot.parts(Table.FILES)) {
            lake.read(part, Set.of("path", "status", "format", "read_with"), row -> {
                FileEntry entry = FileEntry.of(row);
                if (entry.owned()) {
                    String run = Objects.requireNonNull(entry.runId());
                    Set<String> ofRun = new HashSet<>(formats.getOrDefault(run, Set.of()));
                    ofRun.add(String.valueOf(entry.row().format));
                    formats.put(run, shared.computeIfAbsent(ofRun, first -> first));
                    if (entry.row().readWith != null) {
                        sized.add(run);
                    }
                }
            });
        }
        Set<String> stale = new HashSet<>();
        for (Part part : snapshot.parts(Table.RUNS)) {
            lake.read(part, Set.of("reader_version"), row -> {
                long stored = Objects.requireNonNullElse(row.number("reader_version"), 0L);
                if (stored < ReaderVersions.of(formats.getOrDefault(row.runId(), Set.of()))) {
                    stale.add(row.runId());
                }
            });
        }
        sized.retainAll(stale);
        return new Refresh(sizeSources, true, stale, sized);
    }

    /** What concerns some runs. */
    Refresh within(Set<String> runs) {
        return new Refresh(sizeSources, retriesUnread, common(runs, stale), common(runs, sized));
    }

    private static Set<String> common(Set<String> few, Set<String> many) {
        Set<String> both = new HashSet<>(few);
        both.retainAll(many);
        return both;
    }

    /**
     * Whether a stored file is a reason to read its run again.
     *
     * @param now the file as it is now, or the archive that holds it
     */
    public boolean wants(FileEntry entry, Source now) {
        String readWith = entry.row().readWith;
        boolean isUnread = entry.runId() == null && entry.row().status != FileStatus.OK;
        return (retriesUnread && isUnread) || isStale(entry, now) || (readWith != null && hasOtherSizes(readWith, now));
    }

    private boolean hasOtherSizes(String readWith, Source now) {
        return Modules.isDigest(readWith)
                ? now.setting().modules().addsTo(readWith)
                : !sizeSources.isEmpty() && !sizeSources.equals(readWith);
    }

    /** A run that would lose sizes by being read again does not count. */
    private boolean isStale(FileEntry entry, Source now) {
        String run = entry.runId();
        if (run == null || !stale.contains(run)) {
            return false;
        } else if (!sized.contains(run) || !entry.owned() || !now.name().equals(entry.name())) {
            return true;
        }
        String readWith = entry.row().readWith;
        if (readWith == null) {
            return false; // The run's file that needs the sizes decides.
        }
        return Modules.isDigest(readWith)
                ? now.setting().modules().hasAllOf(readWith)
                : readWith.isEmpty() || readWith.equals(sizeSources);
    }

    /** What to tell the user when these runs are left after a refresh. */
    public String note() {
        return "runs of an older reader that were not refreshed: " + stale.size() + ", such as "
                + stale.stream().sorted().findFirst().orElseThrow()
                + ". Each needs all its files, and the --classpath, --il-sizes or --assemblies that it was read with";
    }
}
