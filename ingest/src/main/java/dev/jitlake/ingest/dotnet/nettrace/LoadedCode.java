package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.ClrMethod;
import dev.jitlake.ingest.dotnet.eventpipe.EventListener;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.plan.MethodKey;
import java.io.IOException;

/** The first look through a trace, which takes only the code that the JIT made, for the trace's key. */
record LoadedCode(MethodKey.Builder key) implements EventListener {
    @Override
    public int kindOf(String provider, int eventId) {
        int number = EventKind.numberOf(provider, eventId);
        return number == EventKind.CODE_LOADED.ordinal() ? number : -1;
    }

    @Override
    public void event(int kind, long thread, long ticks, int stack, Payload event) throws IOException {
        event.skip(3 * Long.BYTES); // The ids of method and module, and the address.
        int bytes = event.i32();
        int token = event.i32();
        if ((event.i32() & JitEvents.JITTED) != 0) {
            key.add(new ClrMethod(event.text(), event.text(), null).shortName(), token, bytes);
        }
    }

    @Override
    public void gap(long thread) {}

    @Override
    public void stack(int id, long[] addresses) {}

    @Override
    public void stacksExpire() {}
}
