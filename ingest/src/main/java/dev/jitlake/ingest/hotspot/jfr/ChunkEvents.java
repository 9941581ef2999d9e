package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.jitlake.ingest.hotspot.jfr.chunk.Chunk;
import dev.jitlake.ingest.hotspot.jfr.chunk.Value;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.flags.CommandLine;
import dev.jitlake.schemas.DeoptRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds the events of one chunk to a recording. */
final class ChunkEvents {
    /** The last version in parentheses: JDK 8 gives that of the VM, and a vendor's, before it. */
    private static final Pattern VERSION = Pattern.compile("JRE (?:\\(.*\\) )?\\(([^()]*)\\), built");

    private static final long CLOSING_NANOS = 200_000_000;

    private final Chunk chunk;
    private final Recording recording;
    private final ChunkMethods methods;
    private final ChunkSamples samples;
    private final Set<Long> recordingStarts;
    private final List<Runnable> atEnd = new ArrayList<>();

    ChunkEvents(Chunk chunk, Recording recording) {
        this.chunk = chunk;
        this.recording = recording;
        this.methods = new ChunkMethods(recording);
        this.samples = new ChunkSamples(chunk, recording, methods);
        this.recordingStarts = chunk.isOfAsyncProfiler() ? Set.of() : recording.extent.add(chunk);
    }

    void read() {
        if (chunk.isOfAsyncProfiler()) {
            // Its settings and times are the profiler's own, and say nothing of what the VM recorded.
            chunk.forEachEvent(event -> event.type().name().equals("jdk.JVMInformation")
                    ? () -> information(event)
                    : samples.ofAsyncProfiler(event));
        } else {
            recording.closingNanos = Long.MAX_VALUE;
            chunk.forEachEvent(this::handlerFor);
        }
        atEnd.forEach(Runnable::run);
        samples.end();
    }

    private @Nullable Runnable handlerFor(Value event) {
        return switch (event.type().name()) {
            case "jdk.CompilerInlining" -> inlining(event);
            case "jdk.CompilerPhase" -> phase(event);
            case "jdk.Compilation" -> compilation(event);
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
                () -> recordingStarts.add(event.number(event.field("recordingStart")) * 1_000_000);
            case "jdk.ActiveSetting" -> () -> setting(event);
            case "jdk.JVMInformation" ->
                () -> {
                    recording.openedNanos = Math.min(recording.openedNanos, startOf(event));
                    information(event);
                };
            case "jdk.CompilerStatistics" -> () -> statistics(event);
            case "jdk.DataLoss" -> () -> recording.lostBytes += event.number(event.field("amount"));
            case "jitlake.Forced" -> request(event);
            default -> samples.ofVm(event);
        };
    }

    private Runnable inlining(Value event) {
        int start = event.field("startTime");
        int id = event.field("compileId");
        int callerField = event.field("caller");
        int calleeField = ChunkMethods.spelledAt(event, "callee.");
        int succeeded = event.field("succeeded");
        int message = event.field("message");
        int offset = event.field("bci");
        int thread = event.field("eventThread");
        LongIntHashMap verdicts = new LongIntHashMap();
        RecordedCompile.DecisionBuffer decisions = new RecordedCompile.DecisionBuffer(recording);
        atEnd.add(decisions::end);
        return () -> {
            recording.compilerThreads.add(event.number(thread));
            boolean success = event.number(succeeded) != 0;
            long hash = event.hash(message, message) + (success ? 1 : 0);
            int verdict = verdicts.getOrDefault(hash, -1);
            if (verdict < 0) {
                verdict = recording.verdicts.of(Verdict.of(success, event.text(message)));
                verdicts.put(hash, verdict);
            }
            decisions.add(
                    (int) event.number(id),
                    chunk.epochNanos(event.number(start)),
                    methods.pooled(event, callerField),
                    methods.spelled(event, calleeField),
                    (int) event.number(offset),
                    verdict);
        };
    }

    private Runnable phase(Value event) {
        int id = event.field("compileId");
        int phase = event.field("phase");
        int duration = event.field("duration");
        LongIntHashMap names = new LongIntHashMap();
        return () -> {
            int name = names.getOrDefault(event.number(phase), -1);
            if (name < 0) {
                name = recording.phases.of(Objects.requireNonNullElse(event.text(phase), "unnamed"));
                names.put(event.number(phase), name);
            }
            long nanos = chunk.nanos(event.number(duration));
            if (!RecordedCompile.fitsPhase(name, nanos)) {
                throw event.malformed("a phase has the impossible duration of " + nanos + " ns");
            }
            recording.compile((int) event.number(id)).addPhase(name, nanos);
        };
    }

    private Runnable compilation(Value event) {
        int start = event.field("startTime");
        int duration = event.field("duration");
        int id = event.field("compileId");
        int method = event.field("method");
        int level = event.field("compileLevel");
        int succeeded = event.field(event.type().indexOf("succeded") < 0 ? "succeeded" : "succeded"); // Sic, so far.
        int isOsr = event.field("isOsr");
        int codeSize = event.field("codeSize");
        int inlinedBytes = event.field("inlinedBytes");
        int compiler = event.type().indexOf("compiler");
        int arenaBytes = event.type().indexOf("arenaBytes");
        Map<Long, Optional<String>> compilers = new HashMap<>();
        return () -> {
            RecordedCompile compile = recording.compile((int) event.number(id));
            if (compile.method != Recording.NO_METHOD) {
                throw event.malformed("compile " + event.number(id) + " ends twice");
            }
            compile.method = methods.pooled(event, method);
            compile.startNanos = chunk.epochNanos(event.number(start));
            compile.durationNanos = chunk.nanos(event.number(duration));
            compile.level = (int) event.number(level);
            compile.succeeded = event.number(succeeded) != 0;
            compile.isOsr = event.number(isOsr) != 0;
            compile.codeSize = (int) event.number(codeSize);
            compile.inlinedBytes = (int) event.number(inlinedBytes);
            compile.arenaBytes = arenaBytes < 0 ? 0 : event.number(arenaBytes);
            if (compile.durationNanos < 0 || compile.level < 0 || compile.level > Compilers.TOP_TIER) {
                throw event.malformed("compile " + event.number(id) + " has an impossible duration or tier");
            }
            if (compiler >= 0) {
                compile.compiler = compilers
                        .computeIfAbsent(
                                event.number(compiler),
                                key -> Optional.ofNullable(Compilers.named(event.text(compiler))))
                        .orElse(null);
            }
            if (compile.method == Recording.NO_METHOD) {
                recording.unresolved++;
            } else {
                recording.finishedCompiles++;
            }
        };
    }

    private void failure(Value event) {
        recording
                .compile((int) event.number(event.field("compileId")))
                .addFailure(new RecordedCompile.Failure(startOf(event), event.text(event.field("failureMessage"))));
    }

    private void deoptimization(Value event) {
        DeoptRow row = new DeoptRow((int) event.number(event.field("compileId")));
        int offset = (int) event.number(event.field("bci"));
        row.callOffset = offset < 0 ? null : offset;
        row.reason = event.text(event.field("reason"));
        row.action = event.text(event.field("action"));
        int method = methods.pooled(event, event.field("method"));
        recording.deopts.add(new Recording.Deopt(row, method, startOf(event)));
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

    private Runnable request(Value event) {
        int first = ChunkMethods.spelledAt(event, "");
        int start = event.field("startTime");
        int duration = event.field("duration");
        return () -> {
            int method = methods.spelled(event, first);
            if (method != Recording.NO_METHOD) {
                long from = chunk.epochNanos(event.number(start));
                Recording.Span span = new Recording.Span(from, from + chunk.nanos(event.number(duration)));
                recording
                        .requests
                        .computeIfAbsent(method, unused -> new ArrayList<>(1))
                        .add(span);
            }
        };
    }

    private static String textOf(Value event, String field) {
        return Objects.requireNonNullElse(event.text(event.field(field)), "");
    }

    private long startOf(Value event) {
        return chunk.epochNanos(event.number(event.field("startTime")));
    }
}
