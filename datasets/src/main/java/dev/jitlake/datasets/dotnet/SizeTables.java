package dev.jitlake.datasets.dotnet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes the IL sizes that traces lack beside them. The caller supplies it, since ingest owns the table's format. */
@FunctionalInterface
public interface SizeTables {
    /** Covers the modules that the traces loaded. Several threads may call this at once. */
    void write(List<Path> traces, Path folder) throws IOException;
}
