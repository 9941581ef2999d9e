package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongIntHashMap;
import dev.jitlake.ingest.hotspot.jfr.chunk.Chunk;
import dev.jitlake.ingest.hotspot.jfr.chunk.Events;
import dev.jitlake.ingest.hotspot.jfr.chunk.Value;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The compilers' events of one chunk, which are nearly all of a large recording. They are decoded apart from the other
 * chunks, and so number their methods on their own.
 */
final class ChunkCompiles {
    private static final int UNSEEN = -2;

    private record Request(int method, long fromNanos, long toNanos) {}

    /** The events of other kinds. */
    final Events.Rest others;

    private final Chunk chunk;
    private final Numbering<Verdict> verdicts;
    private final Numbering<String> texts;
    private final List<JvmMethod> named = new ArrayList<>();
    private final ChunkMethods methods = new ChunkMethods(this::number);
    private final IntObjectHashMap<RecordedCompile> compiles = new IntObjectHashMap<>();

    /** In the order of the file, in which they are mostly asked for later. */
    private final IntArrayList ids = new IntArrayList();

    private final List<Request> requests = new ArrayList<>();
    private final LongHashSet threads = new LongHashSet();
    private final RecordedCompile.DecisionBuffer decisions = new RecordedCompile.DecisionBuffer();
    private int decidingId;
    private long firstDecisionNanos = Long.MAX_VALUE;
    private long lastDecisionNanos = Long.MIN_VALUE;
    private int unresolved;

    ChunkCompiles(Chunk chunk, Events events, Numbering<Verdict> verdicts, Numbering<String> texts) {
        this.chunk = chunk;
        this.verdicts = verdicts;
        this.texts = texts;
        this.others = events.sift(this::handlerFor);
        endDecisions();
    }

    /** The chunks must be added in their order. */
    void addTo(Recording recording) {
        int[] numbers = named.stream().mapToInt(recording::number).toArray();
        for (int i = 0; i < ids.size(); i++) {
            int id = ids.get(i);
            RecordedCompile compile = compiles.get(id);
            if (compile.method != Recording.NO_METHOD) {
                if (recording.root(id) != null) {
                    throw chunk.malformed("compile " + id + " ends twice");
                }
                recording.finishedCompiles++;
            }
            compile.renumber(numbers);
            recording.compiles.add(id, compile);
        }
        for (Request request : requests) {
            int method = numbers[request.method];
            if (!recording.requests.containsKey(method)) {
                recording.requests.put(method, new LongArrayList(2));
            }
            recording.requests.get(method).add(request.fromNanos, request.toNanos);
        }
        recording.compilerThreads.addAll(threads);
        recording.firstDecisionNanos = Math.min(recording.firstDecisionNanos, firstDecisionNanos);
        recording.lastDecisionNanos = Math.max(recording.lastDecisionNanos, lastDecisionNanos);
        recording.unresolved += unresolved;
    }

    private @Nullable Runnable handlerFor(Value event) {
        return switch (event.type().name()) {
            case "jdk.CompilerInlining" -> inlining(event);
            case "jdk.CompilerPhase" -> phase(event);
            case "jdk.Compilation" -> compilation(event);
            case "jitlake.Forced" -> request(event);
            default -> null;
        };
    }

    private int number(JvmMethod method) {
        named.add(method);
        return named.size() - 1;
    }

    private RecordedCompile compile(int id) {
        RecordedCompile compile = compiles.get(id);
        if (compile == null) {
            compile = new RecordedCompile();
            compiles.put(id, compile);
            ids.add(id);
        }
        return compile;
    }

    private Runnable inlining(Value event) {
        int start = event.field("startTime");
        int id = event.field("compileId");
        int caller = event.field("caller");
        int callee = ChunkMethods.spelledAt(event, "callee.");
        int succeeded = event.field("succeeded");
        int message = event.field("message");
        int offset = event.field("bci");
        int thread = event.field("eventThread");
        LongIntHashMap known = new LongIntHashMap();
        return () -> {
            if (event.number(id) != decidingId || decisions.isEmpty()) {
                endDecisions();
                decidingId = (int) event.number(id);
                threads.add(event.number(thread));
            }
            boolean success = event.number(succeeded) != 0;
            long hash = event.hash(message, message) + (success ? 1 : 0);
            int verdict = known.getOrDefault(hash, UNSEEN);
            if (verdict == UNSEEN) {
                verdict = verdicts.of(Verdict.of(success, event.text(message)));
                known.put(hash, verdict);
            }
            long atNanos = chunk.epochNanos(event.number(start));
            firstDecisionNanos = Math.min(firstDecisionNanos, atNanos);
            lastDecisionNanos = Math.max(lastDecisionNanos, atNanos);
            decisions.add(
                    atNanos,
                    methods.pooled(event, caller),
                    methods.spelled(event, callee),
                    (int) event.number(offset),
                    verdict);
        };
    }

    private void endDecisions() {
        if (!decisions.isEmpty()) {
            compile(decidingId).addDecisions(decisions);
        }
    }

    private Runnable phase(Value event) {
        int id = event.field("compileId");
        int phase = event.field("phase");
        int duration = event.field("duration");
        LongIntHashMap names = new LongIntHashMap();
        return () -> {
            int name = names.getOrDefault(event.number(phase), UNSEEN);
            if (name == UNSEEN) {
                name = texts.of(Objects.requireNonNullElse(event.text(phase), "unnamed"));
                names.put(event.number(phase), name);
            }
            long nanos = chunk.nanos(event.number(duration));
            if (!RecordedCompile.fitsPhase(name, nanos)) {
                throw event.malformed("a phase has the impossible duration of " + nanos + " ns");
            }
            compile((int) event.number(id)).addPhase(name, nanos);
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
        LongIntHashMap compilers = new LongIntHashMap();
        return () -> {
            RecordedCompile compile = compile((int) event.number(id));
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
                if (!compilers.containsKey(event.number(compiler))) {
                    compilers.put(event.number(compiler), texts.ofNullable(Compilers.named(event.text(compiler))));
                }
                compile.compiler = compilers.get(event.number(compiler));
            }
            unresolved += compile.method == Recording.NO_METHOD ? 1 : 0;
        };
    }

    private Runnable request(Value event) {
        int first = ChunkMethods.spelledAt(event, "");
        int start = event.field("startTime");
        int duration = event.field("duration");
        return () -> {
            int method = methods.spelled(event, first);
            if (method != Recording.NO_METHOD) {
                long from = chunk.epochNanos(event.number(start));
                requests.add(new Request(method, from, from + chunk.nanos(event.number(duration))));
            }
        };
    }
}
