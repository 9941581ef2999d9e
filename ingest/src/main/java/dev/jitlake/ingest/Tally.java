package dev.jitlake.ingest;

import dev.jitlake.ingest.IngestSummary.FileResult;
import dev.jitlake.lake.Part;
import dev.jitlake.schemas.Table;
import java.io.Serializable;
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
final class Tally implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<String, FileResult> files = new TreeMap<>();
    private final Map<String, FileResult> unchanged = new HashMap<>();
    private final Set<String> notes = new TreeSet<>();
    private final Map<Table, Long> rows = new EnumMap<>(Table.class);
    private int runsAdded;
    private int runsReplaced;
    private long bytesRead;

    synchronized void committed(Changes changes, List<Part> parts) {
        for (FileEntry entry : changes.results) {
            files.put(entry.name(), result(entry.name(), entry));
            bytesRead += entry.owned() ? Objects.requireNonNullElse(entry.row().sizeBytes, 0L) : 0;
        }
        for (Part part : parts) {
            rows.merge(part.table(), part.rows(), Long::sum);
        }
        runsReplaced += changes.replacements;
        runsAdded += changes.addedRuns.size() - changes.replacements;
    }

    /** @param name the entry's, as a text that is in memory anyway */
    synchronized void unchanged(String name, FileEntry entry) {
        unchanged.put(name, result(name, entry));
    }

    /** Takes over what a task of a cluster has noted. A task commits nothing. */
    synchronized void add(Tally ofTask) {
        unchanged.putAll(ofTask.unchanged);
        notes.addAll(ofTask.notes);
    }

    synchronized void note(String note) {
        notes.add(note);
    }

    synchronized IngestSummary summary() {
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

    private static FileResult result(String name, FileEntry entry) {
        return new FileResult(name, entry.row().status, entry.row().message);
    }
}
