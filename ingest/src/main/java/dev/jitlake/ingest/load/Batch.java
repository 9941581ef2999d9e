package dev.jitlake.ingest.load;

import dev.jitlake.ingest.catalog.Catalog;
import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.catalog.ReaderVersions;
import dev.jitlake.ingest.reader.IdleThreads;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.PartSet;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The runs that one thread has read since its last commit. */
public final class Batch implements AutoCloseable {
    private static final long MAX_NANOS = TimeUnit.SECONDS.toNanos(30);

    /**
     * What an ingest asks of all its batches.
     *
     * @param maxBytes how much input one takes, unless its time is up before
     */
    public record Options(Map<String, String> labelsOfNewRuns, long maxBytes) implements Serializable {}

    /** Finished parts, and what their commit changes besides. */
    public record Written(List<Part> parts, Changes changes) implements Serializable {
        /** The batches as few commits. One that repeats a run stays apart, so that the committer refuses it. */
        public static List<Written> joined(List<Written> batches) {
            Written all = new Written(new ArrayList<>(), new Changes());
            List<Written> commits = new ArrayList<>(List.of(all));
            for (Written batch : batches) {
                if (Collections.disjoint(all.changes.addedRuns, batch.changes.addedRuns)) {
                    all.parts.addAll(batch.parts);
                    all.changes.addAll(batch.changes);
                } else {
                    commits.add(batch);
                }
            }
            return commits;
        }
    }

    private final PartSet parts;
    private final Catalog catalog;
    private final Options options;
    private Changes changes = new Changes();
    private long bytes;
    private long startedAt = System.nanoTime();

    public Batch(Lake lake, Catalog catalog, Options options) {
        this.parts = new PartSet(lake, IdleThreads::share);
        this.catalog = catalog;
        this.options = options;
    }

    Changes changes() {
        return changes;
    }

    /** Adds an input's entry, in place of those that earlier states of the file left without giving a run. */
    public void enter(FileEntry entry) {
        boolean known = false;
        for (FileEntry earlier : catalog.named(entry.name())) {
            if (earlier.runId() == null
                    && earlier.key().equals(entry.key())
                    && Objects.equals(earlier.row().message, entry.row().message)) {
                known = true; // A file that is tried on every ingest must not cost a commit each time.
            } else if (!earlier.owned()) {
                changes.retiredFiles.add(earlier.key());
            }
        }
        if (!known) {
            changes.addedFiles.add(entry);
        }
        if (entry.isReported()) {
            changes.results.add(entry);
        }
    }

    void reject(List<Trace> traces, Exception failure) {
        if (failure instanceof JitlakeException fatal) {
            throw fatal;
        }
        traces.forEach(
                trace -> enter(FileEntry.of(trace, FileStatus.REJECTED, null).because(failure)));
    }

    /**
     * Reads a run into the batch. If that fails, the batch is as it was: nearly all files prove sound, so no row is held
     * back for the few that do not, and theirs are taken out again.
     *
     * @param replaced the stored runs whose place it takes
     * @return the run's labels
     */
    Map<String, String> read(RunPlan plan, Map<String, String> own, Set<String> replaced) throws IOException {
        Map<String, String> labels = new TreeMap<>(replaced.isEmpty() ? options.labelsOfNewRuns : Map.of());
        labels.putAll(own);
        String runId = plan.runId();
        if (changes.addedRuns.contains(runId)) {
            throw new IllegalStateException("two plans have the run id " + runId);
        }
        try {
            RunRow run = plan.read(row -> parts.add(runId, row), labels);
            plan.traces().stream()
                    .flatMap(trace -> Stream.ofNullable(trace.source().setting().shards()))
                    .findFirst()
                    .ifPresent(set -> {
                        parts.add(runId, new CounterRow("capture_shards", set.key(), set.size()));
                        if (set.number() != null) {
                            parts.add(runId, new CounterRow("capture_shard_number", set.key(), set.number()));
                        }
                    });
            Set<String> formats = new HashSet<>();
            for (Trace trace : plan.traces()) {
                formats.add(trace.probe().format());
                bytes += trace.size();
                run.complete &= !trace.isPartial();
            }
            run.readerVersion = ReaderVersions.of(formats);
            run.ingestedAt = Instant.now();
            parts.add(runId, run);
            changes.addedRuns.add(runId);
            changes.removedRuns.addAll(replaced);
            changes.replacements += replaced.isEmpty() ? 0 : 1;
            return labels;
        } catch (IOException | RuntimeException e) {
            parts.remove(runId);
            throw e;
        }
    }

    public boolean isDue() {
        return bytes >= options.maxBytes || System.nanoTime() - startedAt > MAX_NANOS;
    }

    /** Finishes the parts for a commit, and starts anew. */
    public Written take() {
        for (FileEntry entry : changes.addedFiles) {
            parts.add(entry.runId(), entry.row());
        }
        Written written = new Written(parts.take(), changes);
        changes = new Changes();
        bytes = 0;
        startedAt = System.nanoTime();
        return written;
    }

    @Override
    public void close() {
        parts.close();
    }
}
