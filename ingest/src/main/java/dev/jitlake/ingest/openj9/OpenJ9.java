package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.trace.Family;
import dev.jitlake.ingest.trace.Lines;
import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.RunPlan;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.ingest.trace.Spool;
import dev.jitlake.ingest.trace.Trace;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** OpenJ9's verbose logs and console statistics. */
public final class OpenJ9 implements Family {
    private final Spool spool = new Spool();

    @Override
    public List<Probe> probe(Source source, byte[] head) throws IOException {
        return Lines.isText(head) ? Processes.probe(source, spool) : List.of();
    }

    @Override
    public List<RunPlan> assemble(List<Trace> files) {
        List<Trace> logFirst = files.stream().sorted(Comparator.comparing(file -> !Outline.of(file).isLog())).toList();
        return List.of(new ProcessRun(logFirst.get(0), logFirst.size() == 1 ? null : logFirst.get(1)));
    }

    @Override
    public Prefixes allPrefixes(Trace text) throws IOException {
        return Processes.allPrefixes(text.source());
    }

    @Override
    public void close() {
        spool.close();
    }
}
