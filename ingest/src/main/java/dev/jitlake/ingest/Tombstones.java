package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.ingest.trace.Trace;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Part;
import dev.jitlake.lake.Snapshot;
import dev.jitlake.lake.StoredRow;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.Table;
import dev.jitlake.schemas.TombstoneRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which of the new files belong to runs that were dropped. */
final class Tombstones {
    private static final Set<String> COLUMNS =
            Set.of("path", "member", "content_hash", "size_bytes", "format", "identity", "affinity", "started_at");

    /** A dropped file that named the start of its process. */
    private record Timed(String runId, String name, String format, Instant start, boolean tentative) {}

    /** A dropped file that did not name its process, so that it is known only by its content. */
    private record Nameless(String runId, String hash, long size) {}

    private final Map<String, List<Nameless>> namelessByPath = new HashMap<>();
    private final Map<String, String> runsByIdentity = new HashMap<>();
    private final Map<String, List<Timed>> byAffinityAndFolder = new HashMap<>();

    Tombstones(Lake lake, Snapshot snapshot) {
        for (Part part : snapshot.parts(Table.TOMBSTONES)) {
            lake.read(part, COLUMNS, this::index);
        }
    }

    private void index(StoredRow row) {
        String runId = Objects.requireNonNull(row.runId());
        String identity = row.text("identity");
        String path = row.text("path");
        Instant start = row.instant("started_at");
        if (identity != null && path != null) {
            runsByIdentity.put(identity, runId);
            if (start != null) {
                String name = Source.nameOf(path, row.text("member"));
                String format = String.valueOf(row.text("format"));
                byAffinityAndFolder
                        .computeIfAbsent(place(row.text("affinity"), name), key -> new ArrayList<>(2))
                        .add(new Timed(runId, name, format, start, identity.startsWith(Probe.TENTATIVE)));
            } else if (identity.startsWith(Probe.TENTATIVE) && row.text("member") == null) {
                long size = Objects.requireNonNullElse(row.number("size_bytes"), 0L);
                namelessByPath
                        .computeIfAbsent(path, key -> new ArrayList<>(1))
                        .add(new Nameless(runId, String.valueOf(row.text("content_hash")), size));
            }
        }
    }

    private static String place(@Nullable String affinity, String name) {
        return affinity + "\0" + Source.folderOf(name);
    }

    /** The entry to store for a trace in place of reading it, or null if it is of no dropped run. */
    @Nullable
    FileEntry entryFor(Trace trace) {
        Source source = trace.source();
        Probe probe = trace.probe();
        String run = runsByIdentity.get(probe.identity());
        Instant start = probe.startedAt();
        if (run == null && start != null) {
            run = runOfProcess(source.name(), probe, start);
        }
        for (Nameless dropped : namelessByPath.getOrDefault(source.name(), List.of())) {
            if (run == null && trace.grewFrom(dropped.hash, dropped.size)) {
                run = dropped.runId;
            }
        }
        if (run == null) {
            return null;
        }
        FileEntry entry = FileEntry.of(source, FileStatus.SKIPPED, TombstoneRow.messageFor(run));
        entry.row().format = probe.format();
        entry.row().identity = probe.identity();
        return entry;
    }

    /** A dropped process may still have written on, or have written its other file beside the first. */
    private @Nullable String runOfProcess(String name, Probe probe, Instant start) {
        String run = null;
        for (Timed dropped : byAffinityAndFolder.getOrDefault(place(probe.affinity(), name), List.of())) {
            if (dropped.format.equals(probe.format())) {
                if (dropped.tentative && dropped.name.equals(name) && dropped.start.equals(start)) {
                    return dropped.runId;
                } else if (Probe.sameStart(dropped.start, start)) {
                    return null; // That process has its file of this format, so this is another one's.
                }
            } else if (Probe.sameStart(dropped.start, start)) {
                run = dropped.runId;
            }
        }
        return run;
    }
}
