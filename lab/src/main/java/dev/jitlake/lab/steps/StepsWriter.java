package dev.jitlake.lab.steps;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.jitlake.ingest.LoneTrace;
import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.steps.MeasuredRoot;
import dev.jitlake.ingest.steps.StepsHeader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the steps file of a trace. */
public final class StepsWriter {
    private StepsWriter() {}

    /**
     * Puts the file beside the trace, whole or not at all.
     *
     * @param trace the finished HotSpot log or .nettrace of the natural compiles
     * @return the file
     */
    public static Path write(Path trace, List<MeasuredRoot> roots) throws IOException {
        Probe probe = LoneTrace.of(trace).probe();
        String runtime = probe.format().equals(NettraceFile.FORMAT) ? "coreclr" : "hotspot";
        Path file = trace.resolveSibling(trace.getFileName() + ".steps.jsonl");
        Path unfinished = trace.resolveSibling(file.getFileName() + ".tmp");
        try (Writer out = Files.newBufferedWriter(unfinished)) {
            out.write(StepsHeader.JSON.toJson(new StepsHeader(runtime, probe.identity(), roots.size())) + "\n");
            for (MeasuredRoot root : roots) {
                out.write(StepsHeader.JSON.toJson(root) + "\n");
            }
        }
        return Files.move(unfinished, file, ATOMIC_MOVE);
    }
}
