package dev.jitlake.ingest.steps;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run with the steps file that names its trace. */
record RunWithSteps(RunPlan plan, Trace steps) implements RunPlan {
    @Override
    public String runId() {
        return plan.runId();
    }

    @Override
    public List<Trace> traces() {
        return Stream.concat(plan.traces().stream(), Stream.of(steps)).toList();
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        StepRows rows = new StepRows(StepsFile.roots(steps));
        RunRow run = plan.read(
                row -> {
                    rows.see(row);
                    sink.add(row);
                },
                labels);
        int strangers = rows.emit(sink);
        if (strangers > 0) {
            steps.partial("left out " + Trace.count(strangers, "root") + " whose inlines the trace does not show");
        }
        return run;
    }
}
