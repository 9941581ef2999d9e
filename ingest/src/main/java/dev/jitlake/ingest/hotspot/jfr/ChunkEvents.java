package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.hotspot.jfr.chunk.Chunk;
import dev.jitlake.ingest.hotspot.jfr.chunk.Chunks;
import dev.jitlake.ingest.hotspot.jfr.chunk.Events;
import dev.jitlake.ingest.hotspot.jfr.chunk.Value;
import dev.jitlake.ingest.jvm.flags.CommandLine;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds the events of one chunk to a recording. The numerous ones are decoded by {@link ChunkCompiles}, on any thread. */
final class ChunkEvents implements Chunks.Reader<ChunkCompiles> {
    /** The last version in parentheses: JDK 8 gives that of the VM, and a vendor's, before it. */
    private static final Pattern VERSION = Pattern.compile("JRE (?:\\(.*\\) )?\\(([^()]*)\\), built");

    private static final long CLOSING_NANOS = 200_000_000;

    private final Chunk chunk;
    private final Recording recording;
    private final ChunkMethods methods;
    private final ChunkSamples samples;
    private boolean hasBegun;

    ChunkEvents(Chunk chunk, Recording recording) {
        this.chunk = chunk;
        this.recording = recording;
        this.methods = new ChunkMethods(recording::number);
        this.samples = new ChunkSamples(chunk, recording, methods);
    }

    @Override
    public ChunkCompiles decode(Events events) {
        return new ChunkCompiles(chunk, events, recording.verdicts, recording.texts);
    }

    @Override
    public void take(ChunkCompiles compiles) {
        compiles.addTo(recording);
        if (chunk.isOfAsyncProfiler()) {
            // Its settings and times are the profiler's own, and say nothing of what the VM recorded.
            compiles.others.forEach(event -> event.type().name().equals("jdk.JVMInformation")
                    ? () -> information(event)
                    : samples.ofAsyncProfiler(event));
        } else {
            if (!hasBegun) {
                hasBegun = true;
                recording.extent.add(chunk);
                recording.closingNanos = Long.MAX_VALUE;
            }
            compiles.others.forEach(this::handlerFor);
        }
        samples.end();
    }

    private @Nullable Runnable handlerFor(Value event) {
        return switch (event.type().name()) {
            case "jdk.CompilationFailure" -> () -> failure(event);
            case "jdk.Deoptimization" -> () -> deoptimization(event);
            case "jdk.BooleanFlag",
                    "jdk.IntFlag",
                    "jdk.UnsignedIntFlag",
                    "jdk.LongFlag",
                    "jdk.UnsignedLongFlag",
                    "jdk.DoubleFlag" -> flag(event);
            case "jdk.StringFlag" -> () -> recording.flagEvents.addText(textOf(event, "name"), textOf(event, "value"));
            case "jdk.CodeCacheFull", "jdk.CodeCacheStatistics" -> () -> codeCache(event);
            case "jdk.ActiveRecording" ->
                () -> recording.extent.sawRecording(chunk, event.number(event.field("recordingStart")) * 1_000_000);
            case "jdk.ActiveSetting" -> () -> setting(event);
            case "jdk.JVMInformation" ->
                () -> {
                    recording.openedNanos = Math.min(recording.openedNanos, startOf(event));
                    information(event);
                };
            case "jdk.CompilerStatistics" -> () -> statistics(event);
            case "jdk.DataLoss" -> () -> recording.lostBytes += event.number(event.field("amount"));
            default -> samples.ofVm(event);
        };
    }

    private void failure(Value event) {
        recording.compiles.addFailure(
                (int) event.number(event.field("compileId")),
                new RecordedCompile.Failure(startOf(event), event.text(event.field("failureMessage"))));
    }

    private void deoptimization(Value event) {
        int offset = (int) event.number(event.field("bci"));
        int method = methods.pooled(event, event.field("method"));
        recording.traps.add(new RecordedTraps.Trap(
                startOf(event),
                (int) event.number(event.field("compileId")),
                method,
                offset,
                recording.texts.ofNullable(event.text(event.field("reason"))),
                recording.texts.ofNullable(event.text(event.field("action")))));
        recording.lines.saw(method, offset, (int) event.number(event.field("lineNumber")));
    }

    private void codeCache(Value event) {
        // CodeCacheFull has a name of its own for the one heap of a cache without segments.
        String heap = textOf(event, "codeBlobType").replace("Unused", "CodeCache");
        recording.codeCacheFull.merge(heap, event.number(event.field("fullCount")), Math::max);
        recording.heaps.add(new Recording.Heap(
                heap,
                startOf(event),
                event.number(event.field("unallocatedCapacity")),
                event.number(event.field("reservedTopAddress")) - event.number(event.field("startAddress")),
                (int) event.number(event.field("methodCount")),
                event.type().name().equals("jdk.CodeCacheFull")));
    }

    private Runnable flag(Value event) {
        int name = event.field("name");
        int value = event.field("value");
        int origin = event.type().indexOf("origin");
        boolean isBoolean = event.type().name().equals("jdk.BooleanFlag");
        boolean isDouble = event.type().name().equals("jdk.DoubleFlag");
        return () -> {
            String flag = event.text(name);
            if (flag != null) {
                recording.flagEvents.add(
                        flag,
                        isDouble
                                ? Double.toString(event.decimal(value))
                                : isBoolean
                                        ? Boolean.toString(event.number(value) != 0)
                                        : Long.toString(event.number(value)),
                        origin < 0 ? null : event.text(origin));
            }
        };
    }

    private void setting(Value event) {
        recording.hasSettings = true;
        String type = chunk.typeName(event.number(event.field("id")));
        if ("jdk.Compilation".equals(type) || "jdk.CompilerInlining".equals(type)) {
            String name = event.text(event.field("name"));
            String value = Objects.requireNonNullElse(event.text(event.field("value")), "");
            if ("jdk.CompilerInlining".equals(type)) {
                recording.inliningEnabled |= "enabled".equals(name) && value.equals("true");
            } else if ("threshold".equals(name) && !value.matches("0+ ?[a-z]*")) {
                recording.compilationThreshold = value;
            }
        }
    }

    private void statistics(Value event) {
        long count = event.number(event.field("compileCount"));
        recording.vmCompileCount = Math.max(Objects.requireNonNullElse(recording.vmCompileCount, 0L), count);
        // The stock settings ask for this event every second, which says nothing about the end.
        if (chunk.isFinished() && chunk.endNanos() - startOf(event) < CLOSING_NANOS) {
            recording.closingNanos = startOf(event);
        }
    }

    private void information(Value event) {
        Matcher version = VERSION.matcher(Objects.requireNonNullElse(event.text(event.field("jvmVersion")), ""));
        if (version.find()) {
            recording.version = version.group(1);
        }
        recording.commandLine = CommandLine.ofJoined(textOf(event, "jvmFlags"), textOf(event, "jvmArguments"), "");
    }

    private static String textOf(Value event, String field) {
        return Objects.requireNonNullElse(event.text(event.field(field)), "");
    }

    private long startOf(Value event) {
        return chunk.epochNanos(event.number(event.field("startTime")));
    }
}
