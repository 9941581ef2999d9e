package dev.jitlake.ingest;

import dev.jitlake.ingest.trace.Modules;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.Part;
import dev.jitlake.lake.Snapshot;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code files} table of a snapshot, indexed for planning. */
final class Catalog {
    private final Lake lake;
    private final Snapshot snapshot;
    private final String sizeSources;
    private final Map<String, List<FileEntry>> byPath = new HashMap<>();
    private final Map<String, List<FileEntry>> byName = new HashMap<>();
    private final Map<String, List<FileEntry>> byRun = new HashMap<>();
    private final Map<String, List<FileEntry>> inRunsByAffinity = new HashMap<>();
    private final Map<String, List<FileEntry>> ownedByIdentity = new HashMap<>();
    private @Nullable Map<String, Map<String, String>> labelsByRun;

    Catalog(Lake lake, Snapshot snapshot, String sizeSources) {
        this.lake = lake;
        this.snapshot = snapshot;
        this.sizeSources = sizeSources;
        for (Part part : snapshot.parts(Table.FILES)) {
            lake.read(part, row -> index(FileEntry.of(row)));
        }
    }

    private void index(FileEntry entry) {
        put(byPath, entry.row().path, entry);
        put(byName, entry.name(), entry);
        put(byRun, entry.runId(), entry);
        put(inRunsByAffinity, entry.runId() != null ? entry.row().affinity : null, entry);
        put(ownedByIdentity, entry.owned() ? entry.row().identity : null, entry);
    }

    private static void put(Map<String, List<FileEntry>> index, @Nullable String key, FileEntry entry) {
        if (key != null) {
            List<FileEntry> entries = index.get(key);
            if (entries == null) {
                entries = new ArrayList<>(1);
                index.put(key, entries);
            }
            entries.add(entry);
        }
    }

    /** The entries of a file and its members if it need not be opened again, else none. */
    List<FileEntry> unchanged(Source file) {
        List<FileEntry> current = new ArrayList<>();
        boolean finished = false;
        for (FileEntry entry : atPath(file.path())) {
            if (entry.row().modifiedNs == null || (entry.hasStampOf(file) && wantsOtherSizes(entry, file))) {
                return List.of();
            } else if (entry.hasStampOf(file)) {
                current.add(entry);
                finished |= entry.row().member == null;
            }
        }
        return finished ? current : List.of();
    }

    /** The entry of an archive member that an interrupted ingest has committed already. */
    @Nullable
    FileEntry unchangedMember(Source member) {
        for (FileEntry entry : named(member.name())) {
            if (entry.hasStampOf(member) && !wantsOtherSizes(entry, member)) {
                return entry;
            }
        }
        return null;
    }

    boolean wantsOtherSizes(FileEntry entry, Source now) {
        String readWith = entry.row().readWith;
        if (readWith != null && Modules.isDigest(readWith)) {
            return now.setting().modules().addsTo(readWith);
        }
        return entry.row().readWith != null && !sizeSources.isEmpty() && !sizeSources.equals(entry.row().readWith);
    }

    List<FileEntry> atPath(String path) {
        return byPath.getOrDefault(path, List.of());
    }

    List<FileEntry> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    /** A run's files and their duplicates. */
    List<FileEntry> ofRun(String runId) {
        return byRun.getOrDefault(runId, List.of());
    }

    /** The runs' files that have an affinity, duplicates included: a copy may lie beside a partner. */
    List<FileEntry> inRuns(String affinity) {
        return inRunsByAffinity.getOrDefault(affinity, List.of());
    }

    List<FileEntry> ownedWithIdentity(String identity) {
        return ownedByIdentity.getOrDefault(identity, List.of());
    }

    synchronized Map<String, String> labels(String runId) {
        if (labelsByRun == null) {
            Map<String, Map<String, String>> labels = new HashMap<>();
            for (Part part : snapshot.parts(Table.RUNS)) {
                lake.read(part, row -> labels.put(Objects.requireNonNull(row.runId()), row.textMap("labels")));
            }
            labelsByRun = labels;
        }
        return labelsByRun.getOrDefault(runId, Map.of());
    }
}
