package dev.jitlake.ingest.catalog;

import dev.jitlake.schemas.FileStatus;
import org.jspecify.annotations.Nullable;

/** A file or archive member that need not be opened again, and what became of it before. */
public record Unchanged(
        String name,
        FileStatus status,
        @Nullable String message,
        @Nullable String runId) {}
