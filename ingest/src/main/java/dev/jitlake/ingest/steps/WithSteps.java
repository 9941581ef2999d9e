package dev.jitlake.ingest.steps;

import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.plan.StepsKey;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.reader.TraceReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reader of a runtime's traces, which also takes their steps files. */
public record WithSteps(String runtime, TraceReader reader) implements TraceReader {
    @Override
    public List<Probe> probe(Source source, byte[] head) throws IOException {
        StepsHeader header = StepsFile.header(source, head);
        if (header == null) {
            return reader.probe(source, head);
        }
        Probe probe =
                new Probe(StepsKey.FORMAT, new StepsKey(), null, StepsKey.identityFor(header.trace()), null, null);
        return header.runtime().equals(runtime) ? List.of(probe) : List.of();
    }

    @Override
    public List<RunPlan> assemble(List<Trace> files) throws IOException {
        List<Trace> traces = tracesAmong(files);
        List<RunPlan> plans = new ArrayList<>(traces.isEmpty() ? List.of() : reader.assemble(traces));
        for (Trace file : files) {
            if (isSteps(file)) {
                add(file, plans);
            }
        }
        return plans;
    }

    private void add(Trace steps, List<RunPlan> plans) {
        String named = StepsKey.traceOf(steps.probe().identity());
        for (int at = 0; at < plans.size(); at++) {
            if (plans.get(at).traces().stream()
                    .anyMatch(trace -> trace.probe().identity().equals(named))) {
                plans.set(at, new RunWithSteps(plans.get(at), steps));
                return;
            }
        }
        plans.add(new StepsAlone(steps, runtime));
    }

    private static List<Trace> tracesAmong(List<Trace> files) {
        return files.stream().filter(file -> !isSteps(file)).toList();
    }

    private static boolean isSteps(Trace file) {
        return file.probe().key() instanceof StepsKey;
    }

    @Override
    public List<List<Trace>> pieces(List<Trace> files) throws IOException {
        return reader.pieces(tracesAmong(files));
    }

    @Override
    public Precedence precedenceOf(@Nullable String format) {
        return reader.precedenceOf(format);
    }

    @Override
    public Prefixes allPrefixes(Trace text) throws IOException {
        return reader.allPrefixes(text);
    }

    @Override
    public @Nullable String sideFile(Source source, byte[] head) throws IOException {
        return reader.sideFile(source, head);
    }

    @Override
    public void close() {
        reader.close();
    }
}
