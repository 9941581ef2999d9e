package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.graal.GraalProbes;
import dev.jitlake.ingest.hotspot.jfr.RecordingProbes;
import dev.jitlake.ingest.hotspot.jfr.chunk.Chunks;
import dev.jitlake.ingest.hotspot.log.LogProbes;
import dev.jitlake.ingest.hotspot.text.Rotation;
import dev.jitlake.ingest.hotspot.text.TextProbes;
import dev.jitlake.ingest.hotspot.text.TextRun;
import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.reader.TraceReader;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** HotSpot's compilation logs, its texts, JFR recordings and Graal's optimization logs. */
public final class HotSpot implements TraceReader {
    private final ClassFiles classFiles = new ClassFiles();
    private final Spool spool = new Spool();

    /** Refuses a class path with an entry that is not there. */
    public static void checkClasspath(List<String> entries) {
        for (String entry : entries) {
            String fault = ClassFiles.fault(entry);
            if (fault != null) {
                throw new UsageException("--classpath " + entry + ": " + fault);
            }
        }
    }

    @Override
    public List<Probe> probe(Source source, byte[] head) throws IOException {
        if (Chunks.isRecording(head)) {
            return RecordingProbes.probe(source);
        }
        Probe log = LogProbes.probe(source, head);
        log = log == null ? GraalProbes.probe(source, head) : log;
        return log == null ? TextProbes.probe(source, head, spool) : List.of(log);
    }

    /** A console may have the text of another runtime too. */
    @Override
    public Precedence precedenceOf(@Nullable String format) {
        return TextProbes.PRINT.equals(format) || TextProbes.XLOG.equals(format) ? Precedence.FIRST : Precedence.ALONE;
    }

    @Override
    public List<RunPlan> assemble(List<Trace> files) throws IOException {
        List<Trace> texts = files.stream().filter(TextProbes::isText).toList();
        List<Trace> others =
                files.stream().filter(trace -> !TextProbes.isText(trace)).toList();
        if (others.isEmpty()) {
            return List.of(RunWithTexts.ofTexts(texts, classFiles));
        }
        ProcessRun process = new ProcessRun(others, classFiles);
        return !texts.isEmpty() && process.isCensored()
                ? List.of(process, RunWithTexts.ofTexts(texts, classFiles))
                : List.of(new RunWithTexts(process, texts));
    }

    @Override
    public List<List<Trace>> pieces(List<Trace> files) throws IOException {
        return Rotation.join(files.stream().filter(TextProbes::isText).toList()).stream()
                .map(TextRun::traces)
                .toList();
    }

    @Override
    public Prefixes allPrefixes(Trace text) throws IOException {
        return TextProbes.allPrefixes(text);
    }

    @Override
    public void close() {
        try (spool) {
            classFiles.close();
        }
    }
}
