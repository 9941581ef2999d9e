package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.lake.Part;
import dev.jitlake.lake.PartSet;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The runs that one thread has read since its last commit. */
final class Batch implements AutoCloseable {
    private static final long MAX_BYTES = 2L << 30;
    private static final long MAX_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** Finished parts, and what their commit changes besides. */
    record Written(List<Part> parts, Changes changes) implements Serializable {
        /** The batches as few commits. One that repeats a run stays apart, so that the committer refuses it. */
        static List<Written> joined(List<Written> batches) {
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
    private Changes changes = new Changes();
    private long bytes;
    private long bytesDue;
    private long startedAt = System.nanoTime();

    Batch(Session session) {
        this.parts = new PartSet(session.lake);
        this.bytesDue = session.options.firstBatchBytes();
    }

    Changes changes() {
        return changes;
    }

    /**
     * Reads a run into the batch. If that fails, the batch is as it was: nearly all files prove sound, so no row is held
     * back for the few that do not, and theirs are taken out again.
     */
    void read(RunPlan plan, Map<String, String> labels) throws IOException {
        String runId = plan.runId();
        if (changes.addedRuns.contains(runId)) {
            throw new IllegalStateException("two plans have the run id " + runId);
        }
        try {
            RunRow run = plan.read(row -> parts.add(runId, row), labels);
            plan.traces().stream()
                    .flatMap(trace -> Stream.ofNullable(trace.source().setting().shards()))
                    .findFirst()
                    .ifPresent(set -> parts.add(runId, new CounterRow("capture_shards", set.key(), set.size())));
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
        } catch (IOException | RuntimeException e) {
            parts.remove(runId);
            throw e;
        }
    }

    boolean isDue() {
        return bytes >= bytesDue || System.nanoTime() - startedAt > MAX_NANOS;
    }

    /** Finishes the parts for a commit, and starts anew. */
    Written take() {
        for (FileEntry entry : changes.addedFiles) {
            parts.add(entry.runId(), entry.row());
        }
        Written written = new Written(parts.take(), changes);
        // Batches start small, so that an early interruption loses little, and grow, so that parts do not stay small.
        bytesDue = Math.min(MAX_BYTES, bytesDue * 4);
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
