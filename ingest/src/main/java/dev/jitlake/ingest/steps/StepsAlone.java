package dev.jitlake.ingest.steps;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A steps file that came before its trace. Its run has no rows, and is replaced when the trace arrives. */
record StepsAlone(Trace steps, String runtime) implements RunPlan {
    @Override
    public String runId() {
        return Ids.run(runtime, steps.probe().identity());
    }

    @Override
    public List<Trace> traces() {
        return List.of(steps);
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        steps.partial("has steps of " + Trace.count(StepsFile.roots(steps).size(), "root")
                + ", which give no rows until the trace that was captured with it is ingested too");
        return new RunRow(RunKind.DATASET, runtime, labels, new TreeMap<>());
    }
}
