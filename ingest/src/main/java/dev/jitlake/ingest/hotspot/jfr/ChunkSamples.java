package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.hotspot.jfr.chunk.Chunk;
import dev.jitlake.ingest.hotspot.jfr.chunk.Value;
import dev.jitlake.schemas.SampleKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the samples of one chunk to a recording. It sums the weights per stack, and walks each stack once at the end. */
final class ChunkSamples {
    /** async-profiler writes the samples of any of its events, such as wall time or cache misses, under one type. */
    private static final Set<String> CPU_EVENTS = Set.of("cpu", "cpu-clock", "itimer", "ctimer");

    private final Chunk chunk;
    private final Recording recording;
    private final ChunkMethods methods;
    private final List<Runnable> atEnd = new ArrayList<>();

    /** From async-profiler's settings, which begin its chunk. */
    private boolean samplesCpu = true;

    private boolean samplesWallToo;

    ChunkSamples(Chunk chunk, Recording recording, ChunkMethods methods) {
        this.chunk = chunk;
        this.recording = recording;
        this.methods = methods;
    }

    @Nullable
    Runnable ofVm(Value event) {
        return switch (event.type().name()) {
            case "jdk.ExecutionSample" -> sample(event, SampleKind.CPU);
            case "jdk.ObjectAllocationSample" -> allocation(event);
            case "jdk.CPUTimeSample" -> sample(event, SampleKind.CPU_TIME);
            case "jdk.CPUTimeSamplesLost" ->
                () -> recording.addSample(
                        SampleKind.CPU_TIME, new IntArrayList(), event.number(event.field("lostSamples")));
            default -> null;
        };
    }

    @Nullable
    Runnable ofAsyncProfiler(Value event) {
        return switch (event.type().name()) {
            case "jdk.ActiveSetting" ->
                () -> setting(event.text(event.field("name")), event.text(event.field("value")));
            case "jdk.ExecutionSample" -> {
                Runnable sample = sample(event, SampleKind.ASYNC_CPU);
                int state = event.field("state");
                yield () -> {
                    if (samplesCpu && (!samplesWallToo || "STATE_DEFAULT".equals(event.text(state)))) {
                        sample.run();
                    } else {
                        recording.samplesOfOtherEvents++;
                    }
                };
            }
            default -> null;
        };
    }

    private void setting(@Nullable String name, @Nullable String value) {
        samplesCpu &= !"event".equals(name) || value == null || CPU_EVENTS.contains(value);
        samplesWallToo |= "wall".equals(name);
    }

    void end() {
        atEnd.forEach(Runnable::run);
    }

    private Runnable allocation(Value event) {
        int stackTrace = event.field("stackTrace");
        int weight = event.field("weight");
        LongLongHashMap weights = new LongLongHashMap();
        atEnd.add(() -> {
            for (var stack : weights) {
                recording.addSample(SampleKind.ALLOC, framesOf(event.constant(stackTrace, stack.key)), stack.value);
            }
        });
        return () -> weights.addTo(event.number(stackTrace), event.number(weight));
    }

    private Runnable sample(Value event, SampleKind kind) {
        int stackTrace = event.field("stackTrace");
        int start = event.field("startTime");
        LongObjectHashMap<LongArrayList> times = new LongObjectHashMap<>();
        atEnd.add(() -> {
            for (var stack : times) {
                Value trace = event.constant(stackTrace, stack.key);
                if (recording.addSample(kind, framesOf(trace), stack.value.size()) && trace != null) {
                    InnermostFrame innermost = new InnermostFrame(recording, methods);
                    trace.forEach(trace.field("frames"), innermost);
                    recording.runningFrames.add(innermost.of(kind), stack.value);
                }
            }
        });
        return () -> {
            long stack = event.number(stackTrace);
            if (!times.containsKey(stack)) {
                times.put(stack, new LongArrayList(1));
            }
            times.get(stack).add(chunk.epochNanos(event.number(start)));
        };
    }

    private IntArrayList framesOf(@Nullable Value trace) {
        IntArrayList frames = new IntArrayList();
        if (trace != null) {
            trace.forEach(trace.field("frames"), frame -> {
                int number = methods.pooled(frame, frame.field("method"));
                if (InnermostFrame.isJava(recording.method(number))) {
                    int offset = (int) frame.number(frame.field("bytecodeIndex"));
                    frames.add(number, offset);
                    recording.lines.saw(number, offset, (int) frame.number(frame.field("lineNumber")));
                }
            });
        }
        return frames;
    }
}
