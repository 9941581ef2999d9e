package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.dotnet.events.EventKind;
import java.util.EnumSet;
import java.util.Set;

/** Who wrote a trace, and so which of its events can be read rightly. The first look finds that out. */
enum Recording {
    /** The runtime, which says on which thread and when it lost events. */
    EVENT_PIPE,

    /** {@code collect-linux}. Its stacks begin in native code, and no rundown names their precompiled frames. */
    USER_EVENTS,

    /** The same with losses, of which it gives only the sum: any tree may lack a decision. */
    LOSSY_USER_EVENTS;

    static Recording of(NettraceFile.Totals totals) {
        return !totals.isRecordedFromOutside()
                ? EVENT_PIPE
                : totals.lostEvents() == 0 ? USER_EVENTS : LOSSY_USER_EVENTS;
    }

    Set<EventKind> unreadable() {
        Set<EventKind> kinds = this == LOSSY_USER_EVENTS ? EventKind.decisions() : EnumSet.noneOf(EventKind.class);
        if (this != EVENT_PIPE) {
            kinds.addAll(Set.of(EventKind.ALLOCATION_TICK, EventKind.CPU_SAMPLE));
        }
        return kinds;
    }

    /** The kernel's copy of each event's stack shows in JIT times, as does a sampler that stops every thread. */
    String instrumentation(boolean hasCpuSamples) {
        return this != EVENT_PIPE ? "nettrace+user_events" : hasCpuSamples ? "nettrace+sampler" : "nettrace";
    }
}
