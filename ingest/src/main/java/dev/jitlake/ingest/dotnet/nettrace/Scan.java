package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.eventpipe.EventListener;
import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.dotnet.eventpipe.TraceHeader;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The one pass over a trace: it hands each event to the part that keeps it. */
final class Scan implements EventListener, AutoCloseable {
    /** .NET Core up to 3.1 gives the version of the .NET Framework. */
    private static final int FIRST_TRUE_VERSION = 5;

    private static final int TIERED_PGO = 0x4;

    final Starts starts = new Starts();
    final Journal compilations = new Journal();
    final Dictionary dictionary = new Dictionary();
    final CodeMap code = new CodeMap();
    final JitEvents jit = new JitEvents(dictionary, code, compilations);

    private final Journal stacks = new Journal();
    final Samples samples = new Samples(stacks);

    @Nullable
    String version;

    /** 0 if it is unknown. */
    int majorVersion;

    boolean hasRundown;

    /** Null without the event, which .NET 10 does not write at start-up. */
    @Nullable
    Boolean isTieredPgo;

    NettraceFile.Totals read(NettraceFile file, TraceHeader header) throws IOException {
        NettraceFile.Totals totals = file.read(header, this);
        jit.finish();
        samples.stacksExpire();
        return totals;
    }

    @Override
    public int kindOf(String provider, int eventId) {
        return EventKind.numberOf(provider, eventId);
    }

    @Override
    public void event(int number, long thread, long ticks, int stack, Payload event) throws IOException {
        EventKind kind = EventKind.numbered(number);
        switch (kind) {
            case INLINED, REFUSED, REFUSED_IN_ANSI, TAIL_CALL, TAIL_CALL_REFUSED, TAIL_CALL_REFUSED_IN_ANSI ->
                jit.decided(kind, jit.thread(thread), ticks, event);
            case METHOD_DETAILS -> dictionary.details(event);
            case JIT_STARTED -> starts.add(jit.started(jit.thread(thread), ticks, event), samples.addresses(stack));
            case CODE_ALLOCATED -> jit.allocated(jit.thread(thread), event);
            case CODE_LOADED, CODE_LISTED -> {
                hasRundown |= kind == EventKind.CODE_LISTED;
                jit.loaded(jit.thread(thread), ticks, event, kind == EventKind.CODE_LISTED);
            }
            case RICH_DEBUG_INFO -> jit.thread(thread).richDebugInfo(event);
            case BACKGROUND_JIT_STARTED -> jit.thread(thread).isBackground = true;
            case BACKGROUND_JIT_STOPPED -> jit.totals.backgroundJitStopped(event);
            case TIERING_SETTINGS -> {
                event.skip(Short.BYTES);
                isTieredPgo = (event.i32() & TIERED_PGO) != 0;
            }
            case PROFILE_LISTED -> jit.totals.hasInstrumented = true;
            case MODULE_LOADED, MODULE_LISTED -> dictionary.modules.describe(event);
            case RUNTIME_STARTED, RUNTIME_LISTED -> readVersion(event);
            case ALLOCATION_TICK -> samples.allocation(stack, event);
            case CPU_SAMPLE -> samples.cpu(stack, event);
        }
    }

    private void readVersion(Payload event) throws CorruptTraceException {
        event.skip(2 * Short.BYTES);
        int major = event.u16();
        if (major >= FIRST_TRUE_VERSION) {
            majorVersion = major;
            version = major + "." + event.u16() + "." + event.u16();
        }
    }

    @Override
    public void gap(long thread) {
        jit.gap(thread);
    }

    @Override
    public void stack(int id, long[] addresses) {
        samples.define(id, addresses);
    }

    @Override
    public void stacksExpire() {
        samples.stacksExpire();
    }

    @Override
    public void close() throws IOException {
        try (stacks;
                starts) {
            compilations.close();
        }
    }
}
