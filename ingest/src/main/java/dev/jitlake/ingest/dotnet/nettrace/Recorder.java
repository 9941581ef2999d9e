package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.events.MethodName;
import dev.jitlake.ingest.dotnet.events.Root;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows the managed code that runs because the process is traced. A session that enables a provider makes its
 * EventSource describe every event by reflection; later the source may write events and poll counters. A program's own
 * EventListener has the same code run, and then it is the program's.
 */
final class Recorder {
    private static final String TRACING = "System.Diagnostics.Tracing.";

    /** The runtime calls these to tell a provider of a session. */
    private static final Set<String> CALLBACKS =
            Set.of("EventPipeEventProvider::Callback", "EventProvider::EtwEnableCallBack");

    private static final String COMMAND = "EventSource::DoCommand";
    private static final String LISTENING = "EventListener::EnableEvents";

    /** The beginnings of the names of what an enabled source runs, whoever enabled it. */
    private static final List<String> WRITING = List.of(
            "EventSource::WriteEvent",
            "EventProvider::WriteEvent",
            "CounterGroup::PollForValues",
            "NativeRuntimeEventSource::ThreadPool");

    private final BitSet ofSession = new BitSet();
    private final BitSet ofListener = new BitSet();
    private final BitSet ofSampler = new BitSet();

    Recorder(List<MethodName> names, List<Root> roots, boolean hasSampler) {
        boolean hasListener =
                roots.stream().anyMatch(root -> withinTracing(root.name()).equals(LISTENING));
        for (MethodName name : names) {
            String method = withinTracing(name);
            if (method.equals(LISTENING)) {
                ofListener.set(name.index);
            } else if (CALLBACKS.contains(method)
                    || method.equals(COMMAND)
                    || describesEvents(name)
                    || (!hasListener && !method.isEmpty() && WRITING.stream().anyMatch(method::startsWith))) {
                ofSession.set(name.index);
            } else if (hasSampler
                    && name.definedType.equals("System.Threading.Thread")
                    && name.method.name().contains("PollGC")) {
                ofSampler.set(name.index);
            }
        }
    }

    /** Empty for a method of another namespace. */
    private static String withinTracing(MethodName name) {
        return name.definedType.startsWith(TRACING) ? name.method.fullName().substring(TRACING.length()) : "";
    }

    /** Whether it is a stub through which reflection fills in an event's attribute. */
    static boolean describesEvents(MethodName name) {
        return name.isDynamic && name.method.name().startsWith("InvokeStub_EventAttribute.");
    }

    /** Whether the method serves tracing alone, so that a shared caller does not make it the program's. */
    boolean isOwnCode(Root root) {
        return root.name().definedType.startsWith(TRACING) || ofSession.get(root.name().index) || isSamplersStop(root);
    }

    /** Whether a thread with this stack works for the tracing. */
    boolean owns(@Nullable Root[] frames) {
        boolean isOfSession = false;
        for (Root frame : frames) {
            if (frame != null) {
                if (ofListener.get(frame.name().index)) {
                    return false;
                }
                isOfSession |= ofSession.get(frame.name().index);
            }
        }
        return isOfSession;
    }

    /** Whether it is the helper in which a thread stops for the sampler. Being called each millisecond makes it hot. */
    boolean isSamplersStop(@Nullable Root frame) {
        return frame != null && ofSampler.get(frame.name().index);
    }
}
