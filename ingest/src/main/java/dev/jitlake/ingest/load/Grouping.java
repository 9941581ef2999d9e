package dev.jitlake.ingest.load;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.catalog.Inputs;
import dev.jitlake.ingest.catalog.RunLabels;
import dev.jitlake.ingest.plan.KeyIndex;
import dev.jitlake.ingest.plan.KeyedFile;
import dev.jitlake.ingest.plan.Planner;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.scan.Recognition;
import dev.jitlake.ingest.scan.TraceScanner;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.Table;
import dev.jitlake.schemas.TombstoneRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans the new traces against the lake's files and tombstones, by their keys. */
public final class Grouping {
    private final Lake lake;
    private final TraceScanner scanner;
    private final Snapshot snapshot;
    private final Map<KeyedFile, Recognition.Found> arrivals = new LinkedHashMap<>();
    private final List<KeyedFile> stored = new ArrayList<>();
    private final Map<String, Group.StoredRun> storedRuns = new HashMap<>();

    /** For each trace of a dropped run, the entry to store in place of reading it. */
    public final List<FileEntry> keptOut = new ArrayList<>();

    /** The largest first, so that the threads finish together. Those of like size go by name, as neighbours compress together. */
    public final List<Group> groups = new ArrayList<>();

    public Grouping(List<Recognition.Found> traces, Lake lake, Snapshot snapshot, Inputs inputs, TraceScanner scanner) {
        this.lake = lake;
        this.snapshot = snapshot;
        this.scanner = scanner;
        traces.forEach(found -> arrivals.put(found.trace().keyed(), found));
        if (!traces.isEmpty() && snapshot.version() > 0) {
            KeyIndex index = new KeyIndex(arrivals.keySet());
            addStored(concerned(Table.FILES, index), inputs);
            keepOut(concerned(Table.TOMBSTONES, index), index);
        }
        plan(List.of()).groups().forEach(this::addGroup);
        groups.sort(Comparator.comparingInt((Group group) -> Long.numberOfLeadingZeros(group.diskBytes() >> 22))
                .thenComparing(group -> group.traces().get(0).source().name()));
    }

    private void addStored(List<FileEntry> entries, Inputs inputs) {
        Set<String> runs = entries.stream().map(FileEntry::runId).collect(Collectors.toSet());
        Map<String, Map<String, String>> labels = RunLabels.read(lake, snapshot.parts(Table.RUNS, runs));
        for (FileEntry entry : entries) {
            Group.StoredRun run = storedRuns.computeIfAbsent(
                    Objects.requireNonNull(entry.runId()),
                    id -> new Group.StoredRun(new ArrayList<>(), labels.getOrDefault(id, Map.of()), new HashMap<>()));
            run.files().add(entry);
            run.settings().computeIfAbsent(entry.row().path, inputs::setting);
            stored.add(entry.keyed(false));
        }
    }

    /** All files of the runs that have a copy or a possible partner of an arrival. The other keys only stream past. */
    private List<FileEntry> concerned(Table table, KeyIndex index) {
        Set<String> runs = new HashSet<>();
        for (Part part : snapshot.parts(table)) {
            forEachInRuns(lake, part, entry -> {
                if (index.shortlists(entry.keyed(table == Table.TOMBSTONES))) {
                    runs.add(Objects.requireNonNull(entry.runId()));
                }
            });
        }
        List<FileEntry> entries = new ArrayList<>();
        for (Part part : snapshot.parts(table, runs)) {
            forEachInRuns(lake, part, entry -> {
                if (runs.contains(entry.runId())) {
                    entries.add(entry);
                }
            });
        }
        return entries;
    }

    static void forEachInRuns(Lake lake, Part part, Consumer<FileEntry> action) {
        lake.read(part, row -> {
            if (row.runId() != null && row.text("path") != null) {
                action.accept(part.table() == Table.FILES ? FileEntry.of(row) : FileEntry.ofTombstone(row));
            }
        });
    }

    /** A dropped run keeps out the copies of its files, what those grow into, and their partners. */
    private void keepOut(List<FileEntry> tombstones, KeyIndex index) {
        List<KeyedFile> dropped = new ArrayList<>();
        for (FileEntry tombstone : tombstones) {
            KeyedFile file = tombstone.keyed(true);
            dropped.add(file);
            for (KeyedFile state : index.statesOf(file)) {
                Recognition.Found found = arrivals.get(state);
                if (found != null && (state.identity.equals(file.identity) || isStateOf(tombstone, file, found))) {
                    keepOut(state, file);
                }
            }
        }
        if (!dropped.isEmpty()) {
            for (List<KeyedFile> run : plan(dropped).runs()) {
                run.stream()
                        .filter(KeyedFile::isAbsent)
                        .findFirst()
                        .ifPresent(file -> run.forEach(one -> keepOut(one, file)));
            }
        }
    }

    private boolean isStateOf(FileEntry tombstone, KeyedFile dropped, Recognition.Found found) {
        Prefixes theirs = dropped.key.prefixes();
        Prefixes own = found.trace().probe().key().prefixes();
        Trace trace = scanner.readable(found.trace());
        try {
            return own.begin(theirs)
                    || (theirs.begin(own) && theirs.begin(found.reader().allPrefixes(trace)))
                    || (dropped.mayHaveGrownInto(trace.keyed()) && tombstone.grewInto(trace));
        } catch (IOException e) {
            return false; // Reading it gives the message.
        }
    }

    private void keepOut(KeyedFile file, KeyedFile dropped) {
        Recognition.Found found = arrivals.remove(file);
        if (found != null) {
            String message = TombstoneRow.messageFor(Objects.requireNonNull(dropped.storedRun));
            keptOut.add(FileEntry.of(found.trace(), FileStatus.SKIPPED, message));
        }
    }

    private Planner plan(List<KeyedFile> dropped) {
        return new Planner(
                Stream.of(arrivals.keySet(), stored, dropped)
                        .flatMap(Collection::stream)
                        .toList(),
                List.of());
    }

    private void addGroup(List<KeyedFile> files) {
        List<Recognition.Found> found = files.stream()
                .sorted(Comparator.comparing(file -> file.name))
                .map(arrivals::get)
                .filter(Objects::nonNull)
                .toList();
        if (!found.isEmpty()) {
            Map<String, Group.StoredRun> runs = new TreeMap<>();
            files.stream()
                    .flatMap(file -> Stream.ofNullable(file.storedRun))
                    .forEach(run -> runs.computeIfAbsent(run, storedRuns::get));
            groups.add(new Group(
                    found.get(0).reader(),
                    found.stream().map(Recognition.Found::trace).toList(),
                    runs));
        }
    }
}
