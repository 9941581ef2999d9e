package dev.jitlake.ingest.exec;

import dev.jitlake.ingest.catalog.Catalog;
import dev.jitlake.ingest.load.Committer;
import dev.jitlake.ingest.load.Group;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.scan.FolderWalk;
import dev.jitlake.ingest.scan.Recognition;
import dev.jitlake.ingest.scan.TraceScanner;
import java.util.List;

/** Runs the stages of an ingest: on threads of this process, or on a cluster. */
public interface IngestExecutor extends Committer.Rewriter {
    /** In any order. */
    List<FolderWalk.Listing> list(List<FolderWalk.Folder> folders);

    List<Recognition.Findings> recognise(List<Source> files, TraceScanner scanner);

    /** Reads the groups and commits them, until the committer meets a conflict. */
    void load(List<Group> groups, TraceScanner scanner, Catalog catalog, Committer committer);
}
