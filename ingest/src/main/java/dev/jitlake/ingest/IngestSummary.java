package dev.jitlake.ingest;

import dev.jitlake.schemas.FileStatus;
import dev.jitlake.schemas.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an ingest did.
 *
 * @param files the files that were opened, by name
 * @param unchanged the files that an earlier ingest had seen as they are, with the status that it gave them
 * @param notes remarks that belong to no one file
 * @param rows the rows added, by table
 */
public record IngestSummary(
        List<FileResult> files,
        List<FileResult> unchanged,
        List<String> notes,
        int runsAdded,
        int runsReplaced,
        long bytesRead,
        Map<Table, Long> rows) {
    /** What became of one file or archive member. */
    public record FileResult(
            String name, FileStatus status, @Nullable String message) {}

    /** How many of the files that were opened have a status. */
    public long count(FileStatus status) {
        return files.stream().filter(file -> file.status() == status).count();
    }

    /** Whether any input has a status, from this ingest or an earlier one. */
    public boolean any(FileStatus status) {
        return count(status) > 0 || unchanged.stream().anyMatch(file -> file.status() == status);
    }
}
