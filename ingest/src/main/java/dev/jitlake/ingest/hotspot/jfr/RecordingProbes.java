package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.hotspot.jfr.chunk.Chunk;
import dev.jitlake.ingest.hotspot.jfr.chunk.Chunks;
import dev.jitlake.ingest.hotspot.jfr.chunk.Events;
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

    private @Nullable Look current;
    private int ofJvmci;

    private RecordingProbes() {}

    public static List<Probe> probe(Source source) throws IOException {
        RecordingProbes file = new RecordingProbes();
        long size;
        try (Content content = source.open()) {
            String damage = Chunks.read(content, chunk -> file.new Look(chunk));
            file.endChunk();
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

    /** What the events of one chunk tell of its process. */
    private final class Look implements Chunks.Reader<ChunkMarks> {
        final Chunk chunk;
        final List<CompileKey.Mark> sampled = new ArrayList<>();

        @Nullable
        Long pid;

        @Nullable
        Instant startedAt;

        Look(Chunk chunk) {
            this.chunk = chunk;
        }

        @Override
        public ChunkMarks decode(Events events) {
            return new ChunkMarks(chunk, events);
        }

        @Override
        public void take(ChunkMarks found) {
            if (!equals(current)) {
                endChunk();
                current = this;
            }
            if (found.pid != null) {
                pid = found.pid;
                startedAt = found.startedAt;
            }
            for (ChunkMarks.Candidate compile : found.candidates) {
                boolean isSampled = !compile.isOfJvmci() || CompileKey.isSampledOfJvmci(compile.id(), ofJvmci++);
                if (isSampled && compile.mark() != null) {
                    sampled.add(compile.mark());
                }
            }
        }
    }

    private void endChunk() {
        if (current == null) {
            return;
        }
        Chunk chunk = current.chunk;
        Part part = new Part(current.pid, current.startedAt, chunk.offset(), new ArrayList<>());
        Part before = parts.isEmpty() ? null : parts.get(parts.size() - 1);
        if (before != null && (part.sameProcess(before) || (part.pid == null && follows(chunk, before)))) {
            part = before;
        } else {
            parts.add(part);
            marks.add(new ArrayList<>());
        }
        part.chunks.add(new Span(chunk.startNanos(), chunk.endNanos(), chunk.usableBytes(), chunk.isOfAsyncProfiler()));
        marks.get(marks.size() - 1).addAll(current.sampled);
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
