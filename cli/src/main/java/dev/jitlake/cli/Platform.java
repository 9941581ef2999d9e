package dev.jitlake.cli;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;

/** What the commands run on. The Spark module brings its own, so that this one needs no Spark to build or to run. */
public interface Platform {
    boolean isSpark();

    /** The lake at a path, or on Spark at a URL. */
    Lake lake(String location);

    Analysis open(Lake lake, Selection selection);

    Ingest ingest(Lake lake, IngestOptions options);
}
