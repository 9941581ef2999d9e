package dev.jitlake.ingest.exec;

import dev.jitlake.ingest.catalog.FileEntry;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.scan.FolderWalk;
import dev.jitlake.ingest.scan.Recognition;
import dev.jitlake.ingest.scan.TraceScanner;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Recognises a share of the files on a cluster. */
record RecognitionTask(FolderWalk walk, List<Source> files) implements Cluster.Task<RecognitionTask.Result> {
    record Result(int files, List<TraceRef> traces, List<FileEntry> others, List<FileEntry> containers)
            implements Serializable {}

    @Override
    public Result run() {
        Result result = new Result(files.size(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (TraceScanner scanner = new TraceScanner(walk)) {
            for (Source file : files) {
                Recognition.Findings findings = scanner.recognise(file);
                findings.traces().forEach(found -> result.traces.add(TraceRef.of(found, file, scanner)));
                result.others.addAll(findings.others());
                result.containers.addAll(findings.containers());
            }
        }
        return result;
    }
}
