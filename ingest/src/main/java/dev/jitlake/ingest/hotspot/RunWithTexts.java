package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.hotspot.text.TextRun;
import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run with texts of its process, which add no rows to it. */
record RunWithTexts(RunPlan plan, List<Trace> texts) implements RunPlan {
    /** The texts by themselves, of which the richest gives the rows. */
    static RunPlan ofTexts(List<Trace> files, ClassFiles classFiles) throws IOException {
        TextRun richest = TextRun.richestOf(files, classFiles);
        return new RunWithTexts(
                richest,
                files.stream().filter(file -> !richest.traces().contains(file)).toList());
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
