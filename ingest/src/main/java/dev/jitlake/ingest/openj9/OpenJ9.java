package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.reader.TraceReader;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** OpenJ9's verbose logs and console statistics. */
public final class OpenJ9 implements TraceReader {
    private final Spool spool = new Spool();

    @Override
    public List<Probe> probe(Source source, byte[] head) throws IOException {
        return Lines.isText(head) ? OpenJ9Probes.probe(source, spool) : List.of();
    }

    @Override
    public List<RunPlan> assemble(List<Trace> files) {
        List<Trace> logFirst = files.stream()
                .sorted(Comparator.comparing(file -> !Outline.of(file).isLog()))
                .toList();
        return List.of(new OpenJ9Run(logFirst.get(0), logFirst.size() == 1 ? null : logFirst.get(1)));
    }

    @Override
    public Prefixes allPrefixes(Trace text) throws IOException {
        return OpenJ9Probes.allPrefixes(text.source());
    }

    @Override
    public void close() {
        spool.close();
    }
}
