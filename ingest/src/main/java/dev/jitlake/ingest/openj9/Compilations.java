package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.openj9.CompileLine.Kind;
import dev.jitlake.ingest.openj9.InlineLine.Opening;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.Regime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins the start, the inline tree and the end of each compilation, which threads interleave, and emits its rows. */
final class Compilations {
    /** Far more than there are compile threads. Only a log without ends has as many open. */
    private static final int MAX_OPEN = 4096;

    private static final long NS_PER_US = 1000;
    private static final long NS_PER_MS = 1_000_000;
    private static final long KB = 1024;

    /** The compilations of one method that have not ended. A server, or a loop entry, may make them several. */
    private static final class Open {
        final Map<@Nullable Long, CompileLine> startsByThread = new LinkedHashMap<>();
        final Map<String, InlineBlock> blocksByAddress = new LinkedHashMap<>();
    }

    private final RowSink sink;
    private final MethodNames methods = new MethodNames();
    private final Map<String, Open> byMethod = new LinkedHashMap<>();
    private final Map<String, InlineBlock> byRootHash = new HashMap<>();
    private final Set<String> failedLast = new HashSet<>();
    private int count;
    private int brokenTrees;

    Compilations(RowSink sink) {
        this.sink = sink;
    }

    void add(CompileLine line) {
        Open open = open(line.method());
        if (line.kind() == Kind.START) {
            CompileLine earlier = open.startsByThread.put(line.tokens().thread(), line);
            if (earlier != null) {
                emit(line.method(), earlier, null, null);
            }
            return;
        }
        CompileLine start = takeStart(open, line);
        emit(line.method(), start, takeBlock(open, line), line);
        if (open.startsByThread.isEmpty() && open.blocksByAddress.isEmpty()) {
            byMethod.remove(line.method());
        }
    }

    /** False if the line belongs to no block. */
    boolean add(InlineLine line) {
        if (line instanceof Opening opening) {
            InlineBlock block = new InlineBlock(opening);
            InlineBlock earlier = open(opening.method()).blocksByAddress.put(opening.address(), block);
            block.earlier = earlier == null ? null : settle(earlier);
            byRootHash.put(opening.rootHash(), block);
            return true;
        }
        InlineBlock block = byRootHash.get(line.rootHash());
        if (block != null) {
            block.add(line);
        }
        return block != null;
    }

    /** Emits what has not ended, and the methods. */
    void finish() {
        byMethod.forEach(this::abandon);
        methods.emit(sink);
    }

    /** The trees that have fewer lines than they announce. */
    int brokenTrees() {
        return brokenTrees;
    }

    private Open open(String method) {
        if (byMethod.size() >= MAX_OPEN && !byMethod.containsKey(method)) {
            String eldest = byMethod.keySet().iterator().next();
            abandon(eldest, Objects.requireNonNull(byMethod.remove(eldest)));
        }
        return byMethod.computeIfAbsent(method, unused -> new Open());
    }

    private void abandon(String method, Open open) {
        boolean isCertain = open.startsByThread.size() == 1 && open.blocksByAddress.size() == 1;
        Iterator<InlineBlock> blocks = open.blocksByAddress.values().iterator();
        open.startsByThread.values().forEach(start -> emit(method, start, isCertain ? blocks.next() : null, null));
        blocks.forEachRemaining(block -> emit(method, null, block, null));
    }

    private static @Nullable CompileLine takeStart(Open open, CompileLine end) {
        Long thread = end.tokens().thread();
        if (thread != null || open.startsByThread.isEmpty()) {
            return open.startsByThread.remove(thread);
        }
        // Older failure lines name no thread. One of the starts ends here, but which is known only if it is alone.
        Iterator<CompileLine> starts = open.startsByThread.values().iterator();
        CompileLine first = starts.next();
        starts.remove();
        return open.startsByThread.isEmpty() ? first : null;
    }

    /** A tree names the address of its code. Where that has moved since, the tree must have no other claimant. */
    private @Nullable InlineBlock takeBlock(Open open, CompileLine end) {
        InlineBlock block = open.blocksByAddress.remove(end.address());
        if (block == null && open.startsByThread.isEmpty() && open.blocksByAddress.size() == 1) {
            block = open.blocksByAddress.values().iterator().next();
            open.blocksByAddress.clear();
        } else if (block != null && block.earlier == null && end.isAotCompile() && open.startsByThread.isEmpty()) {
            // Relocation has moved the body, so its first tree names another address.
            block.earlier = open.blocksByAddress.values().stream()
                    .filter(block::mayRepeat)
                    .findFirst()
                    .orElse(null);
            open.blocksByAddress.values().remove(block.earlier);
        }
        return block;
    }

    /** Takes a block that has ended, and returns the tree of its compilation. */
    private InlineBlock settle(InlineBlock block) {
        byRootHash.remove(block.opening.rootHash(), block);
        InlineBlock earlier = block.earlier;
        block.earlier = null;
        if (earlier == null) {
            return block;
        } else if (block.mayRepeat(earlier)) {
            return earlier.isWhole() || !block.isWhole() ? earlier : block;
        }
        emit(earlier.opening.method(), null, earlier, null);
        return block;
    }

    private void emit(
            String text, @Nullable CompileLine start, @Nullable InlineBlock printed, @Nullable CompileLine end) {
        InlineBlock block = printed == null ? null : settle(printed);
        CompileLine last = end != null ? end : start;
        Tokens tokens = last != null ? last.tokens() : new Tokens("");
        RunMethod method = methods.root(text, tokens.j9m == null && start != null ? start.tokens() : tokens);
        CompilationRow row = new CompilationRow(++count, method.use());
        row.compiler = "testarossa";
        row.regime = Regime.NATURAL;
        row.status = CompileStatus.UNFINISHED;
        if (start != null) {
            describe(row, start);
            row.startedNs = start.tokens().number("t=", NS_PER_MS);
        }
        if (end != null) {
            describe(row, end);
            measure(row, end);
            method.sawBytes(tokens.isNative || row.bytecodeBytes == null ? RunMethod.UNKNOWN : row.bytecodeBytes);
        }
        if (block != null) {
            block.emit(row, method, methods, sink);
            brokenTrees += block.isWhole() ? 0 : 1;
        }
        sink.add(row);
    }

    private static void describe(CompilationRow row, CompileLine line) {
        Level level = line.level();
        if (level != null) {
            row.tier = level.number();
            row.tierName = level.text();
        }
        // The token OSR means something else: that the code can fall back to the interpreter.
        row.isOsr |= line.tokens().isLoopEntry;
        if (line.kind() != Kind.FAILURE) {
            row.isRemote = line.tokens().isRemote;
        }
    }

    private void measure(CompilationRow row, CompileLine end) {
        Tokens tokens = end.tokens();
        if (end.kind() == Kind.FAILURE) {
            row.status = CompileStatus.FAILED;
        } else if (!end.isCounted() || tokens.isFromCache) {
            row.status = CompileStatus.LOADED;
        } else {
            row.status = tokens.isNative ? CompileStatus.WRAPPER : CompileStatus.OK;
        }
        row.failureReason = end.failure();
        row.attempts = 1;
        row.osrOffset = tokens.integer("DLT@");
        row.codeBytes = end.codeBytes();
        row.bytecodeBytes = tokens.integer("bcsz=");
        Integer withInlined = tokens.integer("bcszWithInling=");
        if (withInlined != null && row.bytecodeBytes != null && withInlined >= row.bytecodeBytes) {
            row.inlinedBytes = withInlined - row.bytecodeBytes;
        }
        row.scratchBytes = tokens.number("mem=[region=", KB);
        row.scratchReservedBytes = tokens.number("system=", KB);
        row.jitTimeNs = tokens.number("time=", NS_PER_US);
        row.timeSource = row.jitTimeNs == null ? null : "vlog";

        // queueTime runs to the end of the compilation, and after a failure it may hold that attempt too.
        Long latency = tokens.number("queueTime=", NS_PER_US);
        boolean isRetry = failedLast.remove(end.method());
        if (end.kind() == Kind.FAILURE) {
            failedLast.add(end.method());
        } else if (!isRetry && latency != null && row.jitTimeNs != null && latency >= row.jitTimeNs) {
            row.queueNs = latency - row.jitTimeNs;
        }
    }
}
