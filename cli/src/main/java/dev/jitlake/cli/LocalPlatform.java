package dev.jitlake.cli;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.nio.file.Path;

/** Threads and DuckDB, on local files. */
final class LocalPlatform implements Platform {
    @Override
    public boolean isSpark() {
        return false;
    }

    @Override
    public Lake lake(String location) {
        return Lake.at(Path.of(location));
    }

    @Override
    public Analysis open(Lake lake, Selection selection) {
        return Analysis.open(lake, selection);
    }

    @Override
    public Ingest ingest(Lake lake, IngestOptions options) {
        return new Ingest(lake, options);
    }
}
