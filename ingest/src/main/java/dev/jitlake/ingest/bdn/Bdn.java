package dev.jitlake.ingest.bdn;

import dev.jitlake.ingest.benchmark.JsonText;
import dev.jitlake.ingest.benchmark.ResultFiles;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.reader.TraceReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The formats of BenchmarkDotNet. */
public final class Bdn implements TraceReader {
    @Override
    public List<Probe> probe(Source source, byte[] head) throws IOException {
        if (!ResultFiles.mayBeginWith(head)) {
            return List.of();
        }
        List<Export> found;
        try (Content content = source.open()) {
            found = Exports.read(content, JsonReport.beginsWith(JsonText.startOf(head)));
        }
        List<Probe> probes = new ArrayList<>();
        for (int at = 0; at < found.size(); at++) {
            Export export = found.get(at);
            if (found.size() == 1 && export.measured().isEmpty() && !export.losses.isEmpty()) {
                throw new NothingCompleteException(export.format.text, export.losses.get(0) + "; no case is complete");
            }
            // The tables of one page are often a before and an after, so each is a run of its own.
            long first = export.firstLine;
            long next = at + 1 == found.size() ? Long.MAX_VALUE : found.get(at + 1).firstLine;
            Probe.Slice slice = found.size() == 1
                    ? null
                    : new Probe.Slice("table " + (at + 1), () -> Exports.share(source, first, next));
            probes.add(new Probe(export.format.text, export.key(), null, export.identity(), slice, null));
        }
        return probes;
    }

    /** A JIT's lines within a log are of the host and of every launch by turns. Any program may print a table. */
    @Override
    public Precedence precedenceOf(@Nullable String format) {
        if (Format.LOG.text.equals(format)) {
            return Precedence.FIRST;
        }
        return format == null || Format.TABLE.text.equals(format) ? Precedence.LAST : Precedence.ALONE;
    }

    @Override
    public List<RunPlan> assemble(List<Trace> files) throws IOException {
        List<ResultsRun.Member> members = new ArrayList<>();
        for (Trace trace : files) {
            try (Content content = trace.open()) {
                List<Export> found =
                        Exports.read(content, trace.probe().format().endsWith("json"));
                if (found.size() != 1) {
                    throw new CorruptTraceException(trace.source(), "changed while it was read");
                }
                members.add(new ResultsRun.Member(trace, found.get(0)));
            }
        }
        return List.of(new ResultsRun(members));
    }
}
