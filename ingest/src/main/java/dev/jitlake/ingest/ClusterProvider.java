package dev.jitlake.ingest;

import dev.jitlake.lake.Lake;

/** A cluster and its file systems. It is loaded as a service, so that a local run needs none of its libraries. */
public interface ClusterProvider extends AutoCloseable {
    /** The lake at a path or a URL. */
    Lake lake(String location);

    Ingest ingest(Lake lake, IngestOptions options);

    @Override
    void close();
}
