package dev.jitlake.ingest.hotspot.text;

import java.util.ArrayList;
import java.util.List;

/** The way from a root to the latest decision of a tree that is being printed. */
final class InlinePath {
    /** More are copies of one call, and add no choice. */
    private static final int MAX_AT_SITE = 16;

    private final PrintedMethod root;

    /** For each depth, the decisions at its latest call site: a bimorphic one has two. */
    private final List<List<Decision>> sites = new ArrayList<>();

    InlinePath(PrintedMethod root) {
        this.root = root;
    }

    /** The inlined bodies on the way that have room for a call. */
    List<Decision> parentsOf(Decision call) {
        List<Decision> parents = new ArrayList<>(1);
        if (call.depth > 1 && call.depth - 1 <= sites.size()) {
            for (Decision above : sites.get(call.depth - 2)) {
                if (above.hasBody() && above.callee.hasRoomForCallAt(call.offset)) {
                    parents.add(above);
                }
            }
        }
        return parents;
    }

    /** The methods that can hold a call if it comes next. */
    List<PrintedMethod> callersOf(Decision call) {
        if (call.depth == 1) {
            return root.hasRoomForCallAt(call.offset) ? List.of(root) : List.of();
        }
        List<PrintedMethod> callers = new ArrayList<>(1);
        parentsOf(call).forEach(parent -> callers.add(parent.callee));
        return callers;
    }

    /** Whether a decision is a further one at the site of the latest. */
    boolean staysAtSite(Decision call) {
        return call.depth == sites.size()
                && !sites.get(call.depth - 1).isEmpty()
                && sites.get(call.depth - 1).get(0).offset == call.offset;
    }

    /** Makes the way lead to a body, unless it does. */
    void moveTo(Decision body) {
        if (body.depth > sites.size() || !sites.get(body.depth - 1).contains(body)) {
            sites.clear();
            for (int depth = 0; depth < body.depth; depth++) {
                sites.add(new ArrayList<>(1));
            }
            for (Decision at = body; at != null; at = at.parent) {
                sites.get(at.depth - 1).add(at);
            }
        }
    }

    /** Lets go of the decisions of a tree that is done. */
    void clear() {
        sites.clear();
    }

    void add(Decision call) {
        if (!staysAtSite(call)) {
            sites.subList(Math.min(call.depth - 1, sites.size()), sites.size()).clear();
            while (sites.size() < call.depth) {
                sites.add(new ArrayList<>(2));
            }
        }
        List<Decision> site = sites.get(call.depth - 1);
        if (site.size() < MAX_AT_SITE) {
            site.add(call);
        }
    }
}
