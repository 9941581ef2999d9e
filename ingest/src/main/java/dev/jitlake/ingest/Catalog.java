package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.PackedRows;
import dev.jitlake.lake.Part;
import dev.jitlake.lake.Snapshot;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.Table;
import java.io.InputStream;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code files} table of a snapshot without its keys, indexed by name. Each look-up gives new objects. */
final class Catalog {
    private final String sizeSources;
    private final Refresh refresh;
    private final Supplier<Map<String, Map<String, String>>> readLabels;
    private final Function<String, @Nullable Setting> settings;
    private final EntryIndex byPath;
    private final EntryIndex byName;
    private @Nullable Map<String, Map<String, String>> labelsByRun;

    /** What a task of a cluster needs of the catalog. */
    record Slice(
            String sizeSources,
            Refresh refresh,
            List<FileEntry> entries,
            Map<String, Map<String, String>> labels,
            Map<String, Setting> settings)
            implements Serializable {
        static final Slice EMPTY = new Slice("", Refresh.NONE, List.of(), Map.of(), Map.of());

        Catalog catalog() {
            return new Catalog(sizeSources, refresh, entries, () -> labels, settings::get);
        }
    }

    private Catalog(
            String sizeSources,
            Refresh refresh,
            List<FileEntry> entries,
            Supplier<Map<String, Map<String, String>>> readLabels,
            Function<String, @Nullable Setting> settings) {
        this.settings = settings;
        this.sizeSources = sizeSources;
        this.refresh = refresh;
        this.readLabels = readLabels;
        byPath = new EntryIndex(entries, entry -> entry.row().path);
        byName = new EntryIndex(entries, FileEntry::name);
        List<EntryIndex> indexes = List.of(byPath, byName);
        for (int i = 0; i < entries.size(); i++) {
            FileEntry entry = entries.get(i);
            for (EntryIndex index : indexes) {
                index.add(entry, i);
            }
        }
        indexes.forEach(EntryIndex::sort);
    }

    /** @param inputs all files of the ingest, sorted by path */
    static Catalog of(Lake lake, Snapshot snapshot, String sizeSources, Refresh refresh, List<Source> inputs) {
        PackedRows rows = new PackedRows(Table.FILES);
        Set<String> columns = Table.FILES.columns().stream()
                .map(Column::name)
                .filter(name -> !name.equals("affinity"))
                .collect(Collectors.toSet());
        for (Part part : snapshot.parts(Table.FILES)) {
            lake.read(part, columns, rows::add);
        }
        List<FileEntry> entries = new AbstractList<>() {
            @Override
            public FileEntry get(int position) {
                return FileEntry.of(rows.get(position));
            }

            @Override
            public int size() {
                return rows.size();
            }
        };
        return new Catalog(sizeSources, refresh, entries, () -> labelsIn(lake, snapshot), path -> {
            Source probe = new Source(path, null, 0, 0, Setting.NONE, InputStream::nullInputStream);
            int at = Collections.binarySearch(inputs, probe, Comparator.comparing(Source::path));
            return at < 0 ? null : inputs.get(at).setting();
        });
    }

    /** All that reading these groups looks up. */
    Slice slice(List<Group> groups) {
        Map<List<@Nullable Object>, FileEntry> entries = new LinkedHashMap<>();
        Map<String, Map<String, String>> labels = new HashMap<>();
        for (Group group : groups) {
            group.storedRuns().forEach((run, files) -> {
                files.forEach(entry -> entries.put(entry.key(), entry));
                labels.put(run, labels(run));
            });
            for (Trace trace : group.traces()) {
                named(trace.source().name()).forEach(entry -> entries.put(entry.key(), entry));
            }
        }
        Map<String, Setting> ofPaths = new HashMap<>();
        entries.values().forEach(entry -> ofPaths.computeIfAbsent(entry.row().path, settings));
        return new Slice(sizeSources, refresh.within(labels.keySet()), List.copyOf(entries.values()), labels, ofPaths);
    }

    /** What its folders and the options say of a stored file; null if it is no input of this ingest. */
    @Nullable
    Setting setting(String path) {
        return settings.apply(path);
    }

    /** The entries of a file and its members if it need not be opened again, else none. */
    List<FileEntry> unchanged(Source file) {
        List<FileEntry> current = new ArrayList<>();
        boolean finished = false;
        for (FileEntry entry : byPath.get(file.path())) {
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
        if (refresh.wants(entry, now, sizeSources)) {
            return true;
        }
        String readWith = entry.row().readWith;
        if (readWith != null && Modules.isDigest(readWith)) {
            return now.setting().modules().addsTo(readWith);
        }
        return entry.row().readWith != null && !sizeSources.isEmpty() && !sizeSources.equals(entry.row().readWith);
    }

    List<FileEntry> named(String name) {
        return byName.get(name);
    }

    synchronized Map<String, String> labels(String runId) {
        if (labelsByRun == null) {
            labelsByRun = readLabels.get();
        }
        return labelsByRun.getOrDefault(runId, Map.of());
    }

    private static Map<String, Map<String, String>> labelsIn(Lake lake, Snapshot snapshot) {
        Map<String, Map<String, String>> labels = new HashMap<>();
        Map<Map<String, String>, Map<String, String>> shared = new HashMap<>();
        for (Part part : snapshot.parts(Table.RUNS)) {
            lake.read(
                    part,
                    row -> labels.put(
                            Objects.requireNonNull(row.runId()).intern(),
                            shared.computeIfAbsent(row.textMap("labels"), Map::copyOf)));
        }
        return labels;
    }
}
