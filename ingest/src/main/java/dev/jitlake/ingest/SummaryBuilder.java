package dev.jitlake.ingest;

import dev.jitlake.ingest.IngestSummary.FileResult;
import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.load.Batch;
import dev.jitlake.ingest.load.Changes;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Adds up what the batches of an ingest commit. */
final class SummaryBuilder {
    private final Map<String, FileResult> files = new TreeMap<>();
    private final Map<String, FileResult> unchanged = new HashMap<>();
    private final Set<String> notes = new TreeSet<>();
    private final Map<Table, Long> rows = new EnumMap<>(Table.class);
    private int runsAdded;
    private int runsReplaced;
    private long bytesRead;

    synchronized void committed(Batch.Written batch) {
        Changes changes = batch.changes();
        changes.unchanged.forEach(entry -> unchanged(result(entry)));
        notes.addAll(changes.notes);
        for (FileEntry entry : changes.results) {
            files.put(entry.name(), result(entry));
            bytesRead += entry.owned() ? Objects.requireNonNullElse(entry.row().sizeBytes, 0L) : 0;
        }
        for (Part part : batch.parts()) {
            rows.merge(part.table(), part.rows(), Long::sum);
        }
        runsReplaced += changes.replacements;
        runsAdded += changes.addedRuns.size() - changes.replacements;
    }

    synchronized void unchanged(FileResult file) {
        unchanged.put(file.name(), file);
    }

    synchronized void note(String note) {
        notes.add(note);
    }

    synchronized IngestSummary build() {
        // After a conflict the ingest plans again, and then finds its own earlier batches unchanged.
        unchanged.keySet().removeAll(files.keySet());
        List<FileResult> seenBefore = new ArrayList<>(unchanged.values());
        seenBefore.sort(Comparator.comparing(FileResult::name));
        return new IngestSummary(
                List.copyOf(files.values()),
                seenBefore,
                List.copyOf(notes),
                runsAdded,
                runsReplaced,
                bytesRead,
                new EnumMap<>(rows));
    }

    private static FileResult result(FileEntry entry) {
        return new FileResult(entry.name(), entry.row().status, entry.row().message);
    }
}
