package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.hotspot.jfr.chunk.Chunk;
import dev.jitlake.ingest.hotspot.jfr.chunk.Events;
import dev.jitlake.ingest.hotspot.jfr.chunk.Value;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.plan.CompileKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a probe takes from a chunk's events: which process wrote them, and the compiles that its key may keep. */
final class ChunkMarks {
    /** Whether a key keeps a compile of a JVMCI compiler depends on how many the earlier chunks have. */
    record Candidate(int id, boolean isOfJvmci, CompileKey.@Nullable Mark mark) {}

    final List<Candidate> candidates = new ArrayList<>();

    @Nullable
    Long pid;

    @Nullable
    Instant startedAt;

    ChunkMarks(Chunk chunk, Events events) {
        events.forEach(event -> switch (event.type().name()) {
            case "jdk.JVMInformation" -> event.type().indexOf("pid") < 0 ? null : () -> information(event);
            case "jdk.Compilation" -> sampler(event, chunk);
            default -> null;
        });
    }

    private void information(Value event) {
        pid = event.number(event.field("pid"));
        long startedMs = event.number(event.field("jvmStartTime"));
        if (startedMs <= 0 || startedMs > Long.MAX_VALUE / 1_000_000) {
            throw event.malformed("the start time " + startedMs + " is impossible");
        }
        startedAt = Instant.ofEpochMilli(startedMs);
    }

    private Runnable sampler(Value event, Chunk chunk) {
        int compileId = event.field("compileId");
        int compiler = event.type().indexOf("compiler");
        int level = event.field("compileLevel");
        return () -> {
            int id = (int) event.number(compileId);
            boolean isOfJvmci = compiler >= 0
                    && event.number(level) == Compilers.TOP_TIER
                    && Compilers.JVMCI.equals(Compilers.named(event.text(compiler)));
            if (isOfJvmci || CompileKey.isSampled(id)) {
                JvmMethod method = ChunkMethods.named(event.pooled(event.field("method")));
                long from = chunk.epochNanos(event.number(event.field("startTime")));
                long to = from + chunk.nanos(event.number(event.field("duration")));
                candidates.add(new Candidate(
                        id, isOfJvmci, method == null ? null : method.mark(id, from / 1_000_000, to / 1_000_000)));
            }
        };
    }
}
