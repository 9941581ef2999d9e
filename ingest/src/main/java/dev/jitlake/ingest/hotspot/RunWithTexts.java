package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.hotspot.text.TextRun;
import dev.jitlake.ingest.hotspot.text.ProcessText;
import dev.jitlake.ingest.hotspot.text.Rotation;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run with texts of its process, which add no rows to it. */
record RunWithTexts(RunPlan plan, List<Trace> texts) implements RunPlan {
    /** The texts by themselves. One with decisions gives the rows, at best one that names the threads. */
    static RunPlan ofTexts(List<Trace> files) throws IOException {
        List<ProcessText> texts = Rotation.join(files);
        Map<ProcessText, Long> richness = new HashMap<>();
        for (ProcessText text : texts) {
            richness.put(text, texts.size() == 1 ? 0 : text.richness());
        }
        ProcessText richest = Collections.max(texts, Comparator.comparing(text -> richness.getOrDefault(text, 0L)));
        return new RunWithTexts(
                new TextRun(richest), files.stream().filter(file -> !richest.parts().contains(file)).toList());
    }

    @Override
    public String runId() {
        return plan.runId();
    }

    @Override
    public List<Trace> traces() {
        return Stream.concat(plan.traces().stream(), texts.stream()).toList();
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        String richest = plan.traces().get(0).source().name();
        texts.forEach(text -> text.remark("from the same process as " + richest + ", which gives the rows"));
        return plan.read(sink, labels);
    }
}
