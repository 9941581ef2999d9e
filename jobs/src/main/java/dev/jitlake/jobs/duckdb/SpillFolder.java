package dev.jitlake.jobs.duckdb;

import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.TemporaryFiles;
import java.io.IOException;
import java.nio.file.Path;

/** Where one database puts what does not fit its memory. */
record SpillFolder(Path folder) {
    static SpillFolder create() {
        try {
            return new SpillFolder(TemporaryFiles.newFolder("jitlake-spill-"));
        } catch (IOException e) {
            throw new JitlakeException(
                    "cannot make a folder in " + System.getProperty("java.io.tmpdir") + ": "
                            + JitlakeException.causeOf(e),
                    e);
        }
    }

    /** DuckDB makes this folder when it needs it, and cannot once the one above is gone. */
    String forDuckDb() {
        return folder.resolve("spill").toString();
    }

    void delete() {
        try {
            TemporaryFiles.delete(folder);
        } catch (IOException e) {
            // It is tried again when the process ends.
        }
    }
}
