package dev.jitlake.ingest.dotnet.events;

import dev.jitlake.ingest.dotnet.clr.Tier;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.RowSink;
import org.jspecify.annotations.Nullable;

/** Totals of the JIT's events as the trace holds them, whether or not they found their compilation. */
public final class JitTotals {
    public long started;
    public long loaded;
    long loadedWithoutStart;
    long allocatedBytes;
    long trees;
    public boolean hasTier0;
    public boolean hasInstrumented;

    /** Whether a method went from Tier0 to Tier1 with no instrumented tier between them. */
    public boolean hasSkippedInstrumenting;

    private long codeBytes;
    private long inlined;
    private long refused;
    private long tailCalls;
    private long tailCallsRefused;
    private long tiered;
    private boolean hasTieringEvents;
    private boolean hasTier1;

    void loaded(int bytes, @Nullable Tier named, boolean hasStart) {
        loaded++;
        loadedWithoutStart += hasStart ? 0 : 1;
        codeBytes += bytes;
        hasTier0 |= named == Tier.TIER0;
        hasTier1 |= named == Tier.TIER1 || named == Tier.INSTRUMENTED_TIER1;
        hasInstrumented |= named == Tier.INSTRUMENTED_TIER0 || named == Tier.INSTRUMENTED_TIER1;
    }

    void decided(boolean isInline, boolean succeeded) {
        if (isInline) {
            inlined += succeeded ? 1 : 0;
            refused += succeeded ? 0 : 1;
        } else {
            tailCalls += succeeded ? 1 : 0;
            tailCallsRefused += succeeded ? 0 : 1;
        }
    }

    void backgroundJitStopped(Payload event) throws CorruptTraceException {
        event.skip(Short.BYTES + Integer.BYTES);
        tiered += event.u32();
        hasTieringEvents = true;
    }

    /** A trace does not say which keywords were on, so it shows only by their events. */
    public boolean hasDecisions() {
        return inlined + refused + tailCalls + tailCallsRefused > 0;
    }

    public boolean knowsPromotions() {
        return hasTieringEvents || (loaded > 0 && !hasTier1);
    }

    /** A figure whose events were not recorded is left out. */
    public void emit(RowSink sink) {
        sink.count("methods_jitted", started > 0, started);
        sink.count("methods_loaded", loaded > 0, loaded);
        sink.count("methods_loaded_without_start", loaded > 0, loadedWithoutStart);
        sink.count("methods_tiered", knowsPromotions(), tiered);
        sink.count("jit_allocated_bytes", allocatedBytes > 0, allocatedBytes);
        sink.count("jit_code_bytes", loaded > 0, codeBytes);
        sink.count("inlines_succeeded", hasDecisions(), inlined);
        sink.count("inlines_refused", hasDecisions(), refused);
        sink.count("tail_calls_succeeded", hasDecisions(), tailCalls);
        sink.count("tail_calls_refused", hasDecisions(), tailCallsRefused);
        sink.count("inline_trees", hasDecisions(), trees);
    }
}
