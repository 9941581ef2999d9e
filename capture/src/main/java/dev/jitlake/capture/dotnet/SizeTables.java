package dev.jitlake.capture.dotnet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Writes the IL sizes that a trace lacks. The caller supplies it, since ingest owns the table's format. */
@FunctionalInterface
public interface SizeTables {
    /**
     * Covers the methods that the trace names. Several threads may call this at once.
     *
     * @return the file name of the assembly that the process ran, if the trace shows it
     */
    Optional<String> write(Path trace, Path table) throws IOException;
}
