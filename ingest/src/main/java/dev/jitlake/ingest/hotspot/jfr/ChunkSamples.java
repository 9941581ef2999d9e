package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.hotspot.jfr.chunk.Chunk;
import dev.jitlake.ingest.hotspot.jfr.chunk.Value;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.schemas.SampleKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /** Ends a stretch of the chunk. */
    void end() {
        atEnd.forEach(Runnable::run);
        atEnd.clear();
    }

    private Runnable allocation(Value event) {
        record Sample(long type, long atNanos, long bytes) {}
        int stackTrace = event.field("stackTrace");
        int objectClass = event.field("objectClass");
        int start = event.field("startTime");
        int weight = event.field("weight");
        Map<Long, List<Sample>> byStack = new LinkedHashMap<>();
        atEnd.add(() -> byStack.forEach((stack, samples) -> {
            Value trace = event.constant(stackTrace, stack);
            IntArrayList frames = framesOf(trace);
            long bytes = samples.stream().mapToLong(Sample::bytes).sum();
            if (recording.addSample(SampleKind.ALLOC, frames, bytes) && trace != null) {
                RunningFrames.Frame frame = innermostOf(trace, SampleKind.ALLOC);
                for (Sample sample : samples) {
                    JvmType type = typeOf(event.constant(objectClass, sample.type));
                    recording.allocations.add(
                            new AllocationSamples.Site(frame, frames.get(1), type), sample.atNanos, sample.bytes);
                }
            }
        }));
        return () -> byStack.computeIfAbsent(event.number(stackTrace), stack -> new ArrayList<>(1))
                .add(new Sample(
                        event.number(objectClass), chunk.epochNanos(event.number(start)), event.number(weight)));
    }

    private RunningFrames.Frame innermostOf(Value trace, SampleKind kind) {
        InnermostFrame innermost = new InnermostFrame(recording, methods);
        trace.forEach(trace.field("frames"), innermost);
        return innermost.of(kind);
    }

    private static @Nullable JvmType typeOf(@Nullable Value type) {
        String name = type == null ? null : type.text(type.field("name"));
        return name == null ? null : JvmType.of(name);
    }

    private Runnable sample(Value event, SampleKind kind) {
        int stackTrace = event.field("stackTrace");
        int start = event.field("startTime");
        LongObjectHashMap<LongArrayList> times = new LongObjectHashMap<>();
        atEnd.add(() -> {
            for (var stack : times) {
                Value trace = event.constant(stackTrace, stack.key);
                if (recording.addSample(kind, framesOf(trace), stack.value.size()) && trace != null) {
                    recording.runningFrames.add(innermostOf(trace, kind), stack.value);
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
