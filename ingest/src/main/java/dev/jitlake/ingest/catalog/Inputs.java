package dev.jitlake.ingest.catalog;

import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.FileRow;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the files of an ingest with the {@code files} table. The table only streams past, as a million whole rows
 * would not fit the heap.
 */
public final class Inputs {
    private static final Set<String> COLUMNS = Set.of(
            "path", "member", "content_hash", "format", "status", "message", "disk_bytes", "modified_ns", "read_with");

    private record Match(int position, Unchanged file) {}

    private final Lake lake;
    private final Snapshot snapshot;
    private final Refresh refresh;
    private final List<Source> files;
    private final List<String> paths;

    /** The rows that have the size and time of their input. */
    private final List<Match> matches = new ArrayList<>();

    private final BitSet stored = new BitSet();
    private final BitSet unchanged = new BitSet();

    /** @param files sorted by path */
    public Inputs(Lake lake, Snapshot snapshot, Refresh refresh, List<Source> files) {
        this.lake = lake;
        this.snapshot = snapshot;
        this.refresh = refresh;
        this.files = files;
        this.paths = files.stream().map(Source::path).toList();
        BitSet retried = new BitSet();
        forEachRow((entry, position) -> {
            Source file = files.get(position);
            FileRow row = entry.row();
            stored.set(position);
            if (row.modifiedNs == null || (entry.hasStampOf(file) && refresh.wants(entry, file))) {
                retried.set(position);
            } else if (entry.hasStampOf(file)) {
                if (row.member == null) {
                    unchanged.set(position); // An archive's own row is committed last.
                }
                if (entry.isReported()) {
                    // The path and the run's id are in memory anyway.
                    String name = row.member == null ? file.path() : entry.name();
                    String run = entry.runId() == null ? null : entry.runId().intern();
                    matches.add(new Match(position, new Unchanged(name, row.status, row.message, run)));
                }
            }
        });
        unchanged.andNot(retried);
    }

    private void forEachRow(ObjIntConsumer<FileEntry> action) {
        for (Part part : snapshot.parts(Table.FILES)) {
            lake.read(part, COLUMNS, row -> {
                int position = Collections.binarySearch(paths, Objects.requireNonNull(row.text("path")));
                if (position >= 0) {
                    action.accept(FileEntry.of(row), position);
                }
            });
        }
    }

    public boolean isUnchanged(int position) {
        return unchanged.get(position);
    }

    /** The unchanged files between two positions, and their members. */
    public Stream<Unchanged> unchanged(int from, int to) {
        return matches.stream()
                .filter(match -> match.position >= from && match.position < to && unchanged.get(match.position))
                .map(Match::file);
    }

    /** The rows of the other files between two positions. New files have none, and cost no second look at the table. */
    public Catalog catalog(int from, int to) {
        BitSet changed = stored.get(0, to);
        changed.clear(0, from);
        changed.andNot(unchanged);
        Map<String, List<FileEntry>> byName = new HashMap<>();
        if (!changed.isEmpty()) {
            forEachRow((entry, position) -> {
                if (changed.get(position)) {
                    byName.computeIfAbsent(entry.name(), name -> new ArrayList<>(1))
                            .add(entry);
                }
            });
        }
        return new Catalog(refresh, byName);
    }

    /** What its folders and the options say of a file; null if it is no input. */
    public @Nullable Setting setting(String path) {
        int position = Collections.binarySearch(paths, path);
        return position < 0 ? null : files.get(position).setting();
    }
}
