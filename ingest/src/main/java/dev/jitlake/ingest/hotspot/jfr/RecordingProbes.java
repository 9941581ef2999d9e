package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.hotspot.jfr.chunk.Chunk;
import dev.jitlake.ingest.hotspot.jfr.chunk.Chunks;
import dev.jitlake.ingest.hotspot.jfr.chunk.Value;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.plan.CompileKey;
import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Recognises a JFR file, and finds which process wrote each of its chunks. */
public final class RecordingProbes {
    static final String FORMAT = CompileKey.RECORDING;

    /** When a chunk began and ended, and how much of it there is. */
    record Span(long startNanos, long endNanos, long bytes, boolean isOfAsyncProfiler) implements Serializable {}

    /**
     * The chunks that one process has in a file.
     *
     * @param pid null, like the start, if the settings leave out {@code jdk.JVMInformation}
     */
    public record Part(@Nullable Long pid, @Nullable Instant startedAt, long offset, List<Span> chunks)
            implements Serializable {
        boolean sameProcess(Part other) {
            return pid != null && pid.equals(other.pid) && Objects.equals(startedAt, other.startedAt);
        }
    }

    private final List<Part> parts = new ArrayList<>();

    /** For each part its sampled compiles, at moments since the epoch. */
    private final List<List<CompileKey.Mark>> marks = new ArrayList<>();

    private @Nullable Long pid;
    private @Nullable Instant startedAt;
    private int ofJvmci;

    private RecordingProbes() {}

    public static List<Probe> probe(Source source) throws IOException {
        RecordingProbes file = new RecordingProbes();
        long size;
        try (Content content = source.open()) {
            String damage = Chunks.forEach(content, file::add);
            if (file.parts.isEmpty()) {
                throw new NothingCompleteException(FORMAT, damage + ", before its events can be decoded");
            }
            size = content.position();
        }
        List<Probe> probes = new ArrayList<>();
        for (int i = 0; i < file.parts.size(); i++) {
            Part part = file.parts.get(i);
            long start = i == 0 ? 0 : part.offset;
            long end = i + 1 < file.parts.size() ? file.parts.get(i + 1).offset : size;
            long first = part.chunks.get(0).startNanos;
            probes.add(new Probe(
                    FORMAT,
                    key(part, file.marks.get(i)),
                    part.startedAt,
                    part.pid + "/jfr/" + first,
                    file.parts.size() == 1 ? null : Probe.Slice.ofProcess(i + 1, source, start, end - start),
                    part));
        }
        return probes;
    }

    private static MatchKey key(Part part, List<CompileKey.Mark> marks) {
        long origin = part.startedAt == null ? 0 : part.startedAt.toEpochMilli();
        return new CompileKey(
                FORMAT,
                Objects.requireNonNullElse(part.pid, MatchKey.UNKNOWN),
                part.startedAt == null ? MatchKey.UNKNOWN : origin,
                false,
                List.of(),
                marks.stream()
                        .map(mark -> new CompileKey.Mark(
                                mark.id(), mark.method(), mark.fromMs() - origin, mark.toMs() - origin))
                        .toList(),
                Prefixes.NONE);
    }

    private void add(Chunk chunk) {
        if (chunk.usableBytes() == 0) {
            return;
        }
        pid = null;
        startedAt = null;
        List<CompileKey.Mark> sampled = new ArrayList<>();
        chunk.forEachEvent(event -> switch (event.type().name()) {
            case "jdk.JVMInformation" -> event.type().indexOf("pid") < 0 ? null : () -> information(event);
            case "jdk.Compilation" -> sampler(event, chunk, sampled);
            default -> null;
        });
        Part part = new Part(pid, startedAt, chunk.offset(), new ArrayList<>());
        Part before = parts.isEmpty() ? null : parts.get(parts.size() - 1);
        if (before != null && (part.sameProcess(before) || (pid == null && follows(chunk, before)))) {
            part = before;
        } else {
            parts.add(part);
            marks.add(new ArrayList<>());
        }
        part.chunks.add(new Span(chunk.startNanos(), chunk.endNanos(), chunk.usableBytes(), chunk.isOfAsyncProfiler()));
        marks.get(marks.size() - 1).addAll(sampled);
    }

    private void information(Value event) {
        pid = event.number(event.field("pid"));
        long startedMs = event.number(event.field("jvmStartTime"));
        if (startedMs <= 0 || startedMs > Long.MAX_VALUE / 1_000_000) {
            throw event.malformed("the start time " + startedMs + " is impossible");
        }
        startedAt = Instant.ofEpochMilli(startedMs);
    }

    private Runnable sampler(Value event, Chunk chunk, List<CompileKey.Mark> sampled) {
        int compileId = event.field("compileId");
        int compiler = event.type().indexOf("compiler");
        int level = event.field("compileLevel");
        Recording names = new Recording();
        ChunkMethods methods = new ChunkMethods(names);
        return () -> {
            int id = (int) event.number(compileId);
            boolean isOfJvmci = compiler >= 0
                    && event.number(level) == Compilers.TOP_TIER
                    && Compilers.JVMCI.equals(Compilers.named(event.text(compiler)));
            boolean isSampled = isOfJvmci ? CompileKey.isSampledOfJvmci(id, ofJvmci++) : CompileKey.isSampled(id);
            JvmMethod method = isSampled ? names.method(methods.pooled(event, event.field("method"))) : null;
            if (method != null) {
                long from = chunk.epochNanos(event.number(event.field("startTime")));
                long to = from + chunk.nanos(event.number(event.field("duration")));
                sampled.add(method.mark(id, from / 1_000_000, to / 1_000_000));
            }
        };
    }

    /**
     * A chunk starts where the one before it ends. With {@code jfrsync}, async-profiler appends its own chunks of the
     * same stretch of time.
     */
    private static boolean follows(Chunk chunk, Part part) {
        long pause = chunk.startNanos() - part.chunks.get(part.chunks.size() - 1).endNanos;
        return (chunk.isOfAsyncProfiler() ? pause : Math.abs(pause)) < 1_000_000;
    }
}
