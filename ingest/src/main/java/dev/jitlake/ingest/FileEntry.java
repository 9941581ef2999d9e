package dev.jitlake.ingest;

import dev.jitlake.ingest.plan.Affinity;
import dev.jitlake.ingest.plan.KeyedFile;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.lake.StoredRow;
import dev.jitlake.schemas.FileRow;
import dev.jitlake.schemas.FileStatus;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row of {@code files} with its run. */
record FileEntry(@Nullable String runId, FileRow row) implements Serializable {
    /** The format of a file whose members have rows of their own. Its row is committed after theirs. */
    static final String CONTAINER = "container";

    static FileEntry of(Source source, FileStatus status, @Nullable String message) {
        FileRow row = new FileRow(source.path(), source.member());
        row.diskBytes = source.diskBytes();
        row.modifiedNs = source.modifiedNs();
        row.status = status;
        row.message = message;
        return new FileEntry(null, row);
    }

    static FileEntry of(Trace trace, FileStatus status, @Nullable String message) {
        FileEntry entry = of(trace.source(), status, message);
        entry.row.format = trace.probe().format();
        entry.row.affinity = Affinity.of(trace.probe().key());
        entry.row.startedAt = trace.probe().startedAt();
        entry.row.identity = trace.probe().identity();
        return entry;
    }

    /** The entry of a trace that was read to its end. */
    static FileEntry read(@Nullable String runId, Trace trace, FileStatus status, @Nullable String message)
            throws IOException {
        FileRow row = of(trace, status, message).row;
        row.contentHash = trace.hash();
        row.sizeBytes = trace.size();
        return new FileEntry(runId, row);
    }

    static FileEntry of(StoredRow stored) {
        FileRow row = sharedColumns(stored);
        row.status = FileStatus.valueOf(Objects.requireNonNull(stored.text("status")).toUpperCase(Locale.ROOT));
        row.message = stored.text("message");
        row.diskBytes = stored.number("disk_bytes");
        row.modifiedNs = stored.number("modified_ns");
        row.readWith = stored.text("read_with");
        return new FileEntry(stored.runId(), row);
    }

    /** The file of a dropped run, as if it was last written at the drop. */
    static FileEntry ofTombstone(StoredRow stored) {
        FileRow row = sharedColumns(stored);
        row.modifiedNs = Instant.EPOCH.until(Objects.requireNonNull(stored.instant("dropped_at")), ChronoUnit.NANOS);
        return new FileEntry(stored.runId(), row);
    }

    private static FileRow sharedColumns(StoredRow stored) {
        FileRow row = new FileRow(Objects.requireNonNull(stored.text("path")), stored.text("member"));
        row.contentHash = stored.text("content_hash");
        row.sizeBytes = stored.number("size_bytes");
        row.format = stored.text("format");
        row.affinity = stored.text("affinity");
        row.startedAt = stored.instant("started_at");
        row.identity = stored.text("identity");
        return row;
    }

    /** This file as a duplicate in another run. */
    FileEntry asDuplicate(@Nullable String otherRun, String message) {
        FileRow copy = new FileRow(row.path, row.member);
        copy.contentHash = row.contentHash;
        copy.sizeBytes = row.sizeBytes;
        copy.format = row.format;
        copy.status = FileStatus.DUPLICATE;
        copy.message = message;
        copy.diskBytes = row.diskBytes;
        copy.modifiedNs = row.modifiedNs;
        copy.affinity = row.affinity;
        copy.startedAt = row.startedAt;
        copy.identity = row.identity;
        return new FileEntry(otherRun, copy);
    }

    /** Makes the next ingest open the file again. */
    FileEntry retried() {
        row.modifiedNs = null;
        return this;
    }

    String name() {
        return Source.nameOf(row.path, row.member);
    }

    /** Whether the file's content is in its run's rows. */
    boolean owned() {
        return runId != null && (row.status == FileStatus.OK || row.status == FileStatus.PARTIAL);
    }

    boolean isContainer() {
        return CONTAINER.equals(row.format);
    }

    boolean hasStampOf(Source source) {
        return Objects.equals(row.diskBytes, source.diskBytes()) && Objects.equals(row.modifiedNs, source.modifiedNs());
    }

    /** Tells this row from every other row of the table. */
    List<@Nullable Object> key() {
        return Arrays.<@Nullable Object>asList(
                runId, row.path, row.member, row.contentHash, row.status, row.modifiedNs);
    }

    /** The file as the lake knows it, for the planner. */
    KeyedFile keyed(boolean isAbsent) {
        Instant written = Instant.EPOCH.plusNanos(Objects.requireNonNullElse(row.modifiedNs, Long.MAX_VALUE));
        return new KeyedFile(name(), Affinity.keyOf(row), String.valueOf(row.identity), runId, isAbsent ? written : null);
    }

    /** Whether a trace begins with this file's content. */
    boolean grewInto(Trace trace) {
        return trace.grewFrom(String.valueOf(row.contentHash), Objects.requireNonNullElse(row.sizeBytes, 0L));
    }
}
