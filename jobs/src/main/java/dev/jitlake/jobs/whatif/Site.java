package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.Result.Line;
import dev.jitlake.schemas.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A recorded decision, or the root of a tree of them. */
final class Site {
    final Method callee;
    final int bytes;
    final Outcome outcome;
    final String reason;
    final int callCount;
    final int callerCount;

    /** Whether C2 gave the site its larger limit. */
    boolean isHot;

    /** A bit for each rule that the log contradicts here. */
    int contradicted;

    private List<Site> calls = List.of();

    /** A root. */
    Site(Method method, int bytes) {
        this.callee = method;
        this.bytes = bytes;
        outcome = Outcome.INLINED;
        reason = "";
        callCount = Method.UNKNOWN;
        callerCount = Method.UNKNOWN;
    }

    Site(Method callee, Line line) {
        this.callee = callee;
        // A trace may lack the size where it names the callee. The 0 of an abstract method's namesake is no size.
        bytes = line.has("callee_bytes")
                ? count(line, "callee_bytes")
                : callee.bytes > 0 ? callee.bytes : Method.UNKNOWN;
        outcome = Outcome.valueOf(line.text("outcome").toUpperCase(Locale.ROOT));
        reason = Objects.toString(line.get("reason"), "").intern();
        callCount = count(line, "call_count");
        callerCount = count(line, "caller_count");
    }

    /** The calls in the callee's body, which the log has only if it was inlined. */
    List<Site> calls() {
        return calls;
    }

    void add(Site call) {
        if (calls.isEmpty()) {
            calls = new ArrayList<>(2);
        }
        calls.add(call);
    }

    boolean isInlined() {
        return outcome == Outcome.INLINED;
    }

    boolean isForced() {
        return isInlined() && reason.startsWith("force inline");
    }

    private static int count(Line line, String column) {
        return line.has(column) ? (int) Math.min(line.integer(column), Integer.MAX_VALUE) : Method.UNKNOWN;
    }
}
