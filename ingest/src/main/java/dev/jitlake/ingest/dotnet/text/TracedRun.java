package dev.jitlake.ingest.dotnet.text;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An EventPipe trace with the texts of the same process. The trace gives the rows; the texts add phases and data. */
final class TracedRun implements RunPlan {
    private final RunPlan trace;
    private final List<Trace> texts;

    TracedRun(RunPlan trace, List<Trace> texts) {
        this.trace = trace;
        this.texts = texts;
    }

    @Override
    public String runId() {
        return trace.runId();
    }

    @Override
    public List<Trace> traces() {
        return Stream.concat(trace.traces().stream(), texts.stream()).toList();
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        TracedCompiles traced = new TracedCompiles(sink);
        RunRow run = trace.read(traced, labels);
        Merge merge = new Merge(texts.stream().map(Trace::source).toList()).onto(traced.compiles());
        new DetailRows(merge, position -> traced.finished.get(position).compileId, (tree, position) -> {}, sink)
                .emit(texts, labels, "the trace gives the rows, and lacks these or has several that fit");
        for (int i = 0; i < traced.finished.size(); i++) {
            CompilationRow row = traced.finished.get(i);
            Compile compile = merge.compiles.get(i);
            row.inlineCount = row.inlineCount != null ? row.inlineCount : compile.inlineCount;
            row.bytecodeBytes = row.bytecodeBytes != null ? row.bytecodeBytes : compile.root.ilBytes;
            if (compile.tier != null) {
                // The JIT knows what the runtime does not: that it instrumented a loop by itself.
                compile.tier.applyTo(row);
                row.osrOffset = compile.osrOffset;
            }
            sink.add(row);
        }
        run.instrumentation = run.instrumentation + "+" + Listing.formatOf(TextRun.listingsOf(texts));
        TextRun.addFlags(run, merge);
        return run;
    }
}
