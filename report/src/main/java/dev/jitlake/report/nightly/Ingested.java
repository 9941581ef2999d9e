package dev.jitlake.report.nightly;

import dev.jitlake.schemas.FileStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the summary tells of an ingest.
 *
 * @param opened the files that were new or had changed
 * @param faulty whether an input is rejected, or is partial where that is not allowed
 */
public record Ingested(
        int runsAdded, int runsReplaced, List<File> opened, List<File> unchanged, List<String> notes, boolean faulty) {
    /** A file or archive member. */
    public record File(
            String name, FileStatus status, @Nullable String message) {}
}
