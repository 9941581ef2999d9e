package dev.jitlake.ingest;

import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.scan.Discovery;
import dev.jitlake.ingest.scan.FolderWalk;
import dev.jitlake.ingest.scan.Recognition;
import dev.jitlake.ingest.scan.Stores;
import dev.jitlake.ingest.scan.TraceScanner;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One trace, read as an ingest reads it, with what its folders say, and without a lake. */
public final class LoneTrace {
    private final FolderWalk walk = new FolderWalk(Stores.local(), "", Setting.NONE);
    private final Path file;

    private LoneTrace(Path file) {
        this.file = file;
    }

    public static LoneTrace of(Path file) {
        return new LoneTrace(file);
    }

    /** What an ingest stores in {@code files.format} and {@code files.identity}, among the rest. */
    public Probe probe() {
        try (TraceScanner scanner = new TraceScanner(walk)) {
            return find(scanner).trace().probe();
        }
    }

    /** Emits the rows, which a reader may fill again, and returns the run's own. */
    public RunRow read(RowSink sink) {
        try (TraceScanner scanner = new TraceScanner(walk)) {
            Recognition.Found found = find(scanner);
            Trace trace = found.trace();
            RunRow run = found.reader()
                    .assemble(List.of(trace))
                    .get(0)
                    .read(sink, trace.source().setting().labels());
            run.complete &= !trace.isPartial();
            return run;
        } catch (IOException e) {
            throw new JitlakeException(file + ": " + JitlakeException.causeOf(e), e);
        }
    }

    private Recognition.Found find(TraceScanner scanner) {
        List<Source> sources = Discovery.find(List.of(file.toString()), walk, folders -> List.of());
        Recognition.Findings findings = scanner.recognise(sources.get(0));
        if (findings.traces().size() != 1) {
            throw new JitlakeException(file + ": "
                    + (findings.others().isEmpty()
                            ? "not the trace of one process"
                            : findings.others().get(0).row().message));
        }
        return findings.traces().get(0);
    }
}
