package dev.jitlake.ingest;

import dev.jitlake.ingest.Recognition.Found;
import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.Setting;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.ingest.trace.Trace;
import dev.jitlake.lake.Part;
import dev.jitlake.lake.Snapshot;
import dev.jitlake.lake.StoredRow;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.Table;
import dev.jitlake.schemas.TombstoneRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which of the new files belong to runs that were dropped. */
final class Tombstones {
    private static final Set<String> COLUMNS =
            Set.of("path", "member", "content_hash", "size_bytes", "format", "identity", "affinity", "started_at");

    private static final Pattern GAINED = Pattern.compile("(\\.[0-9]{1,2})?(!/process 1)?$");

    /** A dropped file that named the start of its process. */
    private record Timed(String runId, String name, String format, Instant start, boolean tentative) {}

    /** A dropped file that did not name its process, so that it is known only by its content. */
    private record Nameless(String runId, String hash, long size) {}

    /** A dropped file that is known by a {@link Probe#SKETCHED sketch} of its content. */
    private record Sketched(String runId, String affinity) {}

    private final Session session;
    private final Map<String, List<Sketched>> sketchedByKin = new HashMap<>();
    private final Map<String, List<Nameless>> namelessByName = new HashMap<>();
    private final Map<String, String> runsByIdentity = new HashMap<>();
    private final Map<String, List<Timed>> byAffinityAndFolder = new HashMap<>();

    Tombstones(Session session, Snapshot snapshot) {
        this.session = session;
        for (Part part : snapshot.parts(Table.TOMBSTONES)) {
            session.lake.read(part, COLUMNS, this::index);
        }
    }

    private void index(StoredRow row) {
        String runId = Objects.requireNonNull(row.runId());
        String identity = row.text("identity");
        String path = row.text("path");
        Instant start = row.instant("started_at");
        if (identity != null && path != null) {
            runsByIdentity.put(identity, runId);
            String name = Source.nameOf(path, row.text("member"));
            String affinity = String.valueOf(row.text("affinity"));
            if (affinity.startsWith(Probe.SKETCHED)) {
                sketchedByKin
                        .computeIfAbsent(Probe.kinOf(affinity), key -> new ArrayList<>())
                        .add(new Sketched(runId, affinity));
            } else if (start != null) {
                String format = String.valueOf(row.text("format"));
                byAffinityAndFolder
                        .computeIfAbsent(place(affinity, name), key -> new ArrayList<>(2))
                        .add(new Timed(runId, name, format, start, identity.startsWith(Probe.TENTATIVE)));
            } else if (identity.startsWith(Probe.TENTATIVE)) {
                long size = Objects.requireNonNullElse(row.number("size_bytes"), 0L);
                namelessByName
                        .computeIfAbsent(lasting(name), key -> new ArrayList<>(1))
                        .add(new Nameless(runId, String.valueOf(row.text("content_hash")), size));
            }
        }
    }

    private static String place(String affinity, String name) {
        return affinity + "\0" + Source.folderOf(name);
    }

    /** A name less what a growing file may gain: the number of a rotation, and a slice once another process appends. */
    private static String lasting(String name) {
        return GAINED.matcher(name).replaceFirst("");
    }

    /** For each trace of a dropped run, the entry to store in place of reading it. */
    Map<Trace, FileEntry> entriesFor(List<Found> traces) {
        Map<Trace, FileEntry> entries = new LinkedHashMap<>();
        for (Found found : traces) {
            String run = runOf(found.trace());
            if (run != null) {
                entries.put(found.trace(), skipped(found.trace(), run));
            }
        }
        sketchedByKin.forEach((kin, dropped) -> relate(
                dropped,
                traces.stream()
                        .filter(found -> found.trace().probe().affinity().startsWith(kin))
                        .toList(),
                entries));
        return entries;
    }

    private static void relate(List<Sketched> dropped, List<Found> arrivals, Map<Trace, FileEntry> entries) {
        if (arrivals.isEmpty()) {
            return;
        }
        List<String> affinities = Stream.concat(
                        dropped.stream().map(Sketched::affinity),
                        arrivals.stream().map(found -> found.trace().probe().affinity()))
                .toList();
        arrivals.get(0).family().relate(affinities, (one, other) -> {
            int first = Math.min(one, other);
            int second = Math.max(one, other) - dropped.size();
            if (first < dropped.size() && second >= 0) {
                entries.computeIfAbsent(
                        arrivals.get(second).trace(), trace -> skipped(trace, dropped.get(first).runId));
            }
        });
    }

    private static FileEntry skipped(Trace trace, String run) {
        FileEntry entry = FileEntry.of(trace.source(), FileStatus.SKIPPED, TombstoneRow.messageFor(run));
        entry.row().format = trace.probe().format();
        entry.row().identity = trace.probe().identity();
        return entry;
    }

    private @Nullable String runOf(Trace trace) {
        String name = trace.source().name();
        Probe probe = trace.probe();
        String run = runsByIdentity.get(probe.identity());
        Instant start = probe.startedAt();
        if (run == null && start != null) {
            run = runOfProcess(name, probe, start);
        }
        for (Nameless dropped : namelessByName.getOrDefault(lasting(name), List.of())) {
            if (run == null && readable(trace).grewFrom(dropped.hash, dropped.size)) {
                run = dropped.runId;
            }
        }
        return run;
    }

    /** On a cluster, the content of a member has stayed with the task that unpacked it. */
    private Trace readable(Trace trace) {
        Source source = trace.source();
        Source file = source.member() != null && source.opener() instanceof Source.Unreadable
                ? FolderWalk.again(session.stores, source.path(), Setting.NONE)
                : null;
        return file == null ? trace : session.tracesIn(file).getOrDefault(source.name(), trace);
    }

    /** A dropped process may still have written on, or have written its other file beside the first. */
    private @Nullable String runOfProcess(String name, Probe probe, Instant start) {
        String run = null;
        for (Timed dropped : byAffinityAndFolder.getOrDefault(place(probe.affinity(), name), List.of())) {
            if (dropped.format.equals(probe.format())) {
                if (dropped.tentative
                        && Source.stemOf(dropped.name).equals(Source.stemOf(name))
                        && dropped.start.equals(start)) {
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
