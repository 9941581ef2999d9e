package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.hotspot.text.KnownCalls.Answer;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.ReplacedCalls;
import dev.jitlake.ingest.jvm.RunMethod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds, as far as the lines show it, the calls in a whole tree of C2's that were accepted and never parsed. */
record UnparsedCalls(KnownCalls known, boolean marksParsedBoxes) {
    private record Body(RunMethod method, int depth) {}

    /** @param decisions one for each of the tree's sites */
    void find(InlineTree tree, List<Decision> decisions) {
        Map<CallSite, Decision> lines = new HashMap<>();
        Map<Body, PrintedMethod> bodies = new HashMap<>();
        for (int i = 0; i < decisions.size(); i++) {
            CallSite site = tree.sites.get(i);
            Decision call = decisions.get(i);
            lines.put(site, call);
            if (call.hasBody()) {
                bodies.put(new Body(Objects.requireNonNull(site.callee), call.depth), call.callee);
            }
        }
        ReplacedCalls.mark(tree, site -> isRemovedBox(site, Objects.requireNonNull(lines.get(site))));
        ReplacedCalls.findChains(tree, (method, site) -> {
            Decision call = Objects.requireNonNull(lines.get(site));
            PrintedMethod body = bodies.get(new Body(method, call.depth - 1));
            return body != null && body.hasRoomForCallAt(call.offset) && known.holds(body, call) != Answer.NO;
        });
    }

    private boolean isRemovedBox(CallSite site, Decision call) {
        return marksParsedBoxes
                && !call.isParsedBox
                && site.isInlined()
                && site.lastChild == null
                && ReplacedCalls.isBoxing(Objects.requireNonNull(site.callee).name);
    }
}
