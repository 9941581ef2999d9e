package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.Source;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Recognises a share of the files on a cluster. */
record RecognitionTask(Stores stores, String lake, IngestOptions options, List<Source> files)
        implements Cluster.Task<RecognitionTask.Result> {
    record Result(int files, List<Sighting> traces, List<FileEntry> others, List<FileEntry> containers)
            implements Serializable {}

    @Override
    public Result run() {
        Result result = new Result(files.size(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (Session session =
                new Session(stores, stores.lake(lake), options, new Tally(), Catalog.Slice.EMPTY.catalog())) {
            for (Source file : files) {
                Recognition.Findings findings = session.recognise(file);
                findings.traces().forEach(found -> result.traces.add(Sighting.of(found, file, session)));
                result.others.addAll(findings.others());
                result.containers.addAll(findings.containers());
            }
        }
        return result;
    }
}
