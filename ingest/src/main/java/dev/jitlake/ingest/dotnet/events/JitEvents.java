package dev.jitlake.ingest.dotnet.events;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.dotnet.clr.ClrMethod;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Journal;
import java.util.ArrayList;
import java.util.List;

/** Gathers the JIT's events into compilations, and writes each to the journal when nothing more can follow. */
public final class JitEvents {
    public static final int JITTED = 0x8;
    private static final int TIER_SHIFT = 7;
    private static final int TIER_MASK = 7;

    /** By {@link Compile#number}: the time of the start, or of the end if the trace has only that. */
    public final LongArrayList times = new LongArrayList();

    public final JitTotals totals = new JitTotals();

    private final Symbols symbols;
    private final CodeMap code;
    private final Journal journal;
    private final LongObjectHashMap<CompilingThread> threadsById = new LongObjectHashMap<>();
    private final List<CompilingThread> threads = new ArrayList<>();

    JitEvents(Symbols symbols, CodeMap code, Journal journal) {
        this.symbols = symbols;
        this.code = code;
        this.journal = journal;
    }

    CompilingThread thread(long id) {
        CompilingThread thread = threadsById.get(id);
        if (thread == null) {
            thread = new CompilingThread(symbols, this::write);
            threadsById.put(id, thread);
            threads.add(thread);
        }
        return thread;
    }

    private void write(Compile compile) {
        totals.trees += compile.hasTree ? 1 : 0;
        compile.write(journal);
    }

    private Compile newCompile(Root root, long ticks) {
        Compile compile = new Compile(times.size(), root);
        times.add(ticks);
        compile.lastTicks = ticks;
        return compile;
    }

    Compile started(CompilingThread thread, long ticks, Payload event) throws CorruptTraceException {
        long runtimeId = event.i64();
        long moduleId = event.i64();
        int token = event.i32();
        int ilBytes = event.i32();
        int from = event.position();
        Compile compile = newCompile(symbols.compiled(runtimeId, moduleId, token, event), ticks);
        compile.startTicks = ticks;
        compile.hasStart = true;
        // Some dynamic methods are announced with a size of 0.
        compile.ilBytes = ilBytes > 0 ? ilBytes : Compile.UNKNOWN;
        Definition definition = compile.root.definition();
        if (definition != null) {
            definition.compiledWith(ilBytes);
        }
        thread.begin(compile, runtimeId, event.bytesSince(from));
        totals.started++;
        return compile;
    }

    void allocated(CompilingThread thread, Payload event) throws CorruptTraceException {
        Compile compile = thread.withId(event.i64());
        event.skip(3 * Long.BYTES);
        int bytes = size(event.i64(), event);
        totals.allocatedBytes += bytes;
        if (compile != null) {
            compile.allocatedBytes = size((long) Math.max(0, compile.allocatedBytes) + bytes, event);
        }
    }

    /** Takes the event that ends a compilation, or with {@code isRundown} one that only lists code. */
    void loaded(CompilingThread thread, long ticks, Payload event, boolean isRundown) throws CorruptTraceException {
        long runtimeId = event.i64();
        long moduleId = event.i64();
        long address = event.i64();
        int bytes = size(event.u32(), event);
        int token = event.i32();
        int flags = event.i32();
        if (isRundown || (flags & JITTED) == 0) {
            code.add(address, bytes, symbols.listed(runtimeId, moduleId, token, event));
            return;
        }
        Compile begun = thread.withId(runtimeId);
        Compile compile =
                begun != null ? begun : newCompile(symbols.compiled(runtimeId, moduleId, token, event), ticks);
        compile.codeBytes = bytes;
        compile.isInBackground = thread.isBackground;
        compile.tierNumber = flags >>> TIER_SHIFT & TIER_MASK;
        code.add(address, bytes, compile.root);
        totals.loaded(bytes, compile.tier(), begun != null);
        totals.hasSkippedInstrumenting |= compile.root.name().compiledAt(compile.tier(), ticks);
        if (begun != null) {
            thread.end(ticks);
        } else {
            write(compile);
        }
    }

    private static int size(long bytes, Payload event) throws CorruptTraceException {
        if (bytes < 0 || bytes > Integer.MAX_VALUE) {
            throw event.corrupt("a method with " + Long.toUnsignedString(bytes) + " bytes of code");
        }
        return (int) bytes;
    }

    void decided(EventKind kind, CompilingThread thread, long ticks, Payload event) throws CorruptTraceException {
        boolean isInline = kind == EventKind.INLINED || kind == EventKind.REFUSED || kind == EventKind.REFUSED_IN_ANSI;
        boolean succeeded = kind == EventKind.INLINED || kind == EventKind.TAIL_CALL;
        totals.decided(isInline, succeeded);
        Compile compile = thread.named(event);
        if (compile == null) {
            symbols.name(event);
        }
        int caller = compile != null && thread.skipRoot(event) ? compile.root.name().index : symbols.name(event);
        Decision decision = new Decision(isInline, succeeded, caller, symbols.name(event));
        if (kind != EventKind.INLINED) {
            boolean flag = event.i32() != 0;
            boolean isAnsi = kind == EventKind.REFUSED_IN_ANSI || kind == EventKind.TAIL_CALL_REFUSED_IN_ANSI;
            decision.detail = succeeded ? event.i32() : isAnsi ? symbols.narrowText(event) : symbols.text(event);
            decision.isExplicit = flag && !isInline;
            if (flag && isInline) {
                refusedForGood(decision, ticks);
            }
        }
        if (compile != null) {
            compile.decisions.add(decision);
            compile.lastTicks = ticks;
        }
    }

    private void refusedForGood(Decision decision, long ticks) {
        String reason = symbols.texts.get(decision.detail);
        if (decision.callee != MethodName.NONE && !reason.equals(ClrMethod.CACHED_REFUSAL)) {
            symbols.names.get(decision.callee).refusedForGood(reason, ticks);
        }
    }

    void finish() {
        threads.forEach(CompilingThread::breakOff);
    }
}
