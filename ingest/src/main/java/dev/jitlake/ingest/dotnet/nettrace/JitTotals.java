package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.Tier;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.trace.CorruptTraceException;
import dev.jitlake.ingest.trace.RowSink;
import dev.jitlake.schemas.CounterRow;

/** Totals of the JIT's events as the trace holds them, whether or not they found their compilation. */
final class JitTotals {
    long started;
    long loaded;
    long loadedWithoutStart;
    long allocatedBytes;
    long trees;

    private long codeBytes;
    private long inlined;
    private long refused;
    private long tailCalls;
    private long tailCallsRefused;
    private long tiered;
    private boolean hasTieringEvents;
    private boolean hasTier1;

    void loaded(int bytes, int tier, boolean hasStart) {
        loaded++;
        loadedWithoutStart += hasStart ? 0 : 1;
        codeBytes += bytes;
        Tier named = Tier.numbered(tier);
        hasTier1 |= named == Tier.TIER1 || named == Tier.INSTRUMENTED_TIER1;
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
    boolean hasDecisions() {
        return inlined + refused + tailCalls + tailCallsRefused > 0;
    }

    boolean knowsPromotions() {
        return hasTieringEvents || (loaded > 0 && !hasTier1);
    }

    /** A figure whose events were not recorded is left out. */
    void emit(RowSink sink) {
        count(sink, "methods_jitted", started > 0, started);
        count(sink, "methods_loaded", loaded > 0, loaded);
        count(sink, "methods_loaded_without_start", loaded > 0, loadedWithoutStart);
        count(sink, "methods_tiered", knowsPromotions(), tiered);
        count(sink, "jit_allocated_bytes", allocatedBytes > 0, allocatedBytes);
        count(sink, "jit_code_bytes", loaded > 0, codeBytes);
        count(sink, "inlines_succeeded", hasDecisions(), inlined);
        count(sink, "inlines_refused", hasDecisions(), refused);
        count(sink, "tail_calls_succeeded", hasDecisions(), tailCalls);
        count(sink, "tail_calls_refused", hasDecisions(), tailCallsRefused);
        count(sink, "inline_trees", hasDecisions(), trees);
    }

    private static void count(RowSink sink, String name, boolean known, long value) {
        if (known) {
            sink.add(new CounterRow(name, null, value));
        }
    }
}
