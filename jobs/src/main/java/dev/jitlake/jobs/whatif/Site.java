package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.schemas.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;

/** A recorded decision, or the root of a tree of them. */
final class Site {
    final Method callee;
    final int bytes;
    final Outcome outcome;
    final String reason;
    final int callCount;
    final int callerCount;
    final int calleeCount;

    /** The compile id of the code that the callee had. */
    final int calleeCodeId;

    /** C2's count of nodes at the end of this body, and how many of them came since the end of the body before. */
    final int nodesAfter;

    int nodes;

    private final float countScale;

    /** Whether C2 gave the site its larger limit. */
    boolean isHot;

    /** A bit for each rule that the log contradicts here. */
    int contradicted;

    private List<Site> calls = List.of();

    /** A root. */
    Site(Method method, int bytes, int nodesAfter) {
        this.callee = method;
        this.bytes = bytes;
        outcome = Outcome.INLINED;
        reason = "";
        callCount = Method.UNKNOWN;
        callerCount = Method.UNKNOWN;
        calleeCount = Method.UNKNOWN;
        calleeCodeId = Method.UNKNOWN;
        countScale = 1;
        this.nodesAfter = nodesAfter;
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
        calleeCount = count(line, "callee_count");
        calleeCodeId = count(line, "callee_compile_id");
        nodesAfter = count(line, "parse_nodes");
        countScale = line.has("count_scale") ? (float) line.number("count_scale") : 1;
    }

    /** The site's count as C2 compares it; -1 without a mature profile. */
    double scaledCount() {
        return callCount > 0 ? Math.round((double) callCount * countScale) : callCount;
    }

    /** Gives each body of this root's tree its {@link #nodes}. */
    void shareOutNodes() {
        List<Site> bodies = new ArrayList<>();
        forEach(site -> {
            if (site.nodesAfter != Method.UNKNOWN) {
                bodies.add(site);
            }
        });
        bodies.sort(Comparator.comparingInt(body -> body.nodesAfter));
        int before = 0;
        for (Site body : bodies) {
            body.nodes = body.nodesAfter - before;
            before = body.nodesAfter;
        }
    }

    /** Passes on this site and all below it. */
    void forEach(Consumer<Site> receiver) {
        receiver.accept(this);
        for (Site call : calls) {
            call.forEach(receiver);
        }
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

    boolean isForcedByAnnotation() {
        return isInlined() && reason.equals("force inline by annotation");
    }

    static int count(Line line, String column) {
        return line.has(column) ? (int) Math.min(line.integer(column), Integer.MAX_VALUE) : Method.UNKNOWN;
    }
}
