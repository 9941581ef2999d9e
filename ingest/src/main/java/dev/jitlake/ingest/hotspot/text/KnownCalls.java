package dev.jitlake.ingest.hotspot.text;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Which method calls what at which offset, as C1's trees have shown it. C1 reports every call in a method, and has
 * mostly compiled it by the time that C2 does.
 */
final class KnownCalls {
    enum Answer {
        NO,
        UNKNOWN,
        YES
    }

    private record Call(PrintedMethod caller, int offset, String name) {}

    private final Set<Call> calls = new HashSet<>();
    private final Set<PrintedMethod> fullyListed = new HashSet<>();

    void saw(PrintedMethod caller, Decision call) {
        calls.add(new Call(caller, call.offset, call.callee.name()));
    }

    void sawAllCallsOf(PrintedMethod root) {
        fullyListed.add(root);
    }

    Answer holds(PrintedMethod caller, Decision call) {
        if (calls.contains(new Call(caller, call.offset, call.callee.name()))) {
            return Answer.YES;
        }
        // A bridge can have the name and the length of the getter that it calls.
        boolean mayBeBridge = caller.name().equals(call.callee.name());
        return fullyListed.contains(caller)
                        && !mayBeBridge
                        && !caller.belongsToHandles()
                        && !call.callee.belongsToHandles()
                ? Answer.NO
                : Answer.UNKNOWN;
    }

    Answer anyHolds(List<PrintedMethod> callers, Decision call) {
        Answer best = Answer.NO;
        for (PrintedMethod caller : callers) {
            Answer answer = holds(caller, call);
            best = answer.compareTo(best) > 0 ? answer : best;
        }
        return best;
    }
}
