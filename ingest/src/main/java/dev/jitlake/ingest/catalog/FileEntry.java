package dev.jitlake.ingest.catalog;

import dev.jitlake.ingest.plan.Affinity;
import dev.jitlake.ingest.plan.KeyedFile;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.lake.parquet.StoredRow;
import dev.jitlake.schemas.FileRow;
import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.JitlakeException;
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
public record FileEntry(@Nullable String runId, FileRow row) implements Serializable {
    /** The format of a file whose members have rows of their own. Its row is committed after theirs. */
    public static final String CONTAINER = "container";

    public static FileEntry of(Source source, FileStatus status, @Nullable String message) {
        FileRow row = new FileRow(source.path(), source.member());
        row.diskBytes = source.diskBytes();
        row.modifiedNs = source.modifiedNs();
        row.status = status;
        row.message = message;
        return new FileEntry(null, row);
    }

    public static FileEntry of(Trace trace, FileStatus status, @Nullable String message) {
        FileEntry entry = of(trace.source(), status, message);
        entry.row.format = trace.probe().format();
        entry.row.affinity = Affinity.of(trace.probe().key());
        entry.row.startedAt = trace.probe().startedAt();
        entry.row.identity = trace.probe().identity();
        return entry;
    }

    /** The entry of a trace that was read to its end. */
    public static FileEntry read(String runId, Trace trace, FileStatus status, @Nullable String message) {
        FileRow row = of(trace, status, message).row;
        try {
            row.contentHash = trace.hash();
            row.sizeBytes = trace.size();
        } catch (IOException e) {
            throw new IllegalStateException("a trace is hashed before it is entered", e);
        }
        return new FileEntry(runId, row);
    }

    public static FileEntry of(StoredRow stored) {
        FileRow row = sharedColumns(stored);
        row.status =
                FileStatus.valueOf(Objects.requireNonNull(stored.text("status")).toUpperCase(Locale.ROOT));
        row.message = stored.text("message");
        row.diskBytes = stored.number("disk_bytes");
        row.modifiedNs = stored.number("modified_ns");
        row.readWith = stored.text("read_with");
        return new FileEntry(stored.runId(), row);
    }

    /** The file of a dropped run, as if it was last written at the drop. */
    public static FileEntry ofTombstone(StoredRow stored) {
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
    public FileEntry asDuplicate(@Nullable String otherRun, String message) {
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

    /**
     * Gives the failure that the file was rejected for.
     *
     * @throws JitlakeException if that is the failure: it concerns the lake or the options, and stops the ingest
     */
    public FileEntry because(Exception failure) {
        if (failure instanceof JitlakeException fatal) {
            throw fatal;
        } else if (failure instanceof CorruptTraceException corrupt) {
            row.message = corrupt.getMessage();
            return corrupt.mayPass() ? retried() : this;
        }
        StackTraceElement[] stack = failure.getStackTrace();
        row.message = "a fault in jitlake's reader, please report it: " + failure
                + (stack.length == 0 ? "" : " at " + stack[0]);
        return retried();
    }

    /** Makes the next ingest open the file again. */
    public FileEntry retried() {
        row.modifiedNs = null;
        return this;
    }

    public String name() {
        return Source.nameOf(row.path, row.member);
    }

    /** Whether the file's content is in its run's rows. */
    public boolean owned() {
        return runId != null && (row.status == FileStatus.OK || row.status == FileStatus.PARTIAL);
    }

    /** A sound archive is told of only through its members. */
    public boolean isReported() {
        return !CONTAINER.equals(row.format) || row.status != FileStatus.OK;
    }

    boolean hasStampOf(Source source) {
        return Objects.equals(row.diskBytes, source.diskBytes()) && Objects.equals(row.modifiedNs, source.modifiedNs());
    }

    /** Tells this row from every other row of the table. */
    public List<@Nullable Object> key() {
        return Arrays.<@Nullable Object>asList(
                runId, row.path, row.member, row.contentHash, row.status, row.modifiedNs);
    }

    /** The file as the lake knows it, for the planner. */
    public KeyedFile keyed(boolean isAbsent) {
        Instant written = Instant.EPOCH.plusNanos(Objects.requireNonNullElse(row.modifiedNs, Long.MAX_VALUE));
        return new KeyedFile(
                name(), Affinity.keyOf(row), String.valueOf(row.identity), runId, isAbsent ? written : null);
    }

    /** Whether this is a trace's file, unchanged. Their hashes differ if it was stored with the prefixes of its lines. */
    public boolean isOf(Trace trace) {
        return name().equals(trace.source().name()) && hasStampOf(trace.source());
    }

    /** Whether a trace begins with this file's content. */
    public boolean grewInto(Trace trace) {
        return isOf(trace)
                || trace.grewFrom(String.valueOf(row.contentHash), Objects.requireNonNullElse(row.sizeBytes, 0L));
    }
}
