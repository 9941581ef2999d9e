package dev.jitlake.ingest.dotnet.events;

import dev.jitlake.ingest.dotnet.eventpipe.EventListener;
import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Journal;
import java.io.IOException;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The one pass over a trace: it hands each event to the part that keeps it. */
public final class EventScan implements EventListener<EventKind>, AutoCloseable {
    /** .NET Core up to 3.1 gives the version of the .NET Framework. */
    private static final int FIRST_TRUE_VERSION = 5;

    private static final int TIERED_PGO = 0x4;

    public final Starts starts = new Starts();
    public final Journal compilations = new Journal();
    public final Symbols symbols = new Symbols();
    public final CodeMap code = new CodeMap();
    public final JitEvents jit = new JitEvents(symbols, code, compilations);
    public final TypeHistograms histograms = new TypeHistograms(symbols);
    public final Samples samples = new Samples();

    public @Nullable String version;

    /** 0 if it is unknown. */
    public int majorVersion;

    public boolean hasRundown;

    /** Null without the event, which .NET 10 does not write at start-up. */
    public @Nullable Boolean isTieredPgo;

    private final Set<EventKind> passedOver;
    private long pid;

    public EventScan(Set<EventKind> passedOver) {
        this.passedOver = passedOver;
    }

    /** Reads the events of the process that the header names. */
    public NettraceFile.Totals read(NettraceFile file) throws IOException {
        pid = file.header.pid();
        NettraceFile.Totals totals = file.read(this);
        jit.finish();
        samples.stacksExpire();
        return totals;
    }

    @Override
    public @Nullable EventKind kindOf(String provider, int eventId) {
        EventKind kind = EventKind.of(provider, eventId);
        return kind == null || passedOver.contains(kind) ? null : kind;
    }

    @Override
    public boolean entersProcess(long other) {
        return other == pid;
    }

    @Override
    public void event(EventKind kind, long thread, long ticks, int stack, Payload event) throws IOException {
        switch (kind) {
            case INLINED, REFUSED, REFUSED_IN_ANSI, TAIL_CALL, TAIL_CALL_REFUSED, TAIL_CALL_REFUSED_IN_ANSI ->
                jit.decided(kind, jit.thread(thread), ticks, event);
            case METHOD_DETAILS -> symbols.details(event);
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
            case PROFILE_LISTED -> {
                jit.totals.hasInstrumented = true;
                histograms.read(event);
            }
            case MODULE_LOADED, MODULE_LISTED -> symbols.modules.describe(event);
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
        jit.thread(thread).breakOff();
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
        IOUtils.close(compilations, samples.journal, starts.journal);
    }
}
