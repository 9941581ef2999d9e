package dev.jitlake.ingest.hotspot.log;

import dev.jitlake.ingest.hotspot.log.LogTreeBuilder.Step;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.VirtualCall;
import dev.jitlake.schemas.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The place in a tree that a {@code <late_inline>} returns to.
 *
 * @param parent the body that holds the call; null if the path leads nowhere
 * @param earlier the decision that was made there during parsing
 * @param certain false if the path fits several bodies, as when one bytecode was parsed twice
 */
record LateInline(@Nullable CallSite parent, @Nullable CallSite earlier, boolean certain) {
    /** @param byId the decision with the element's {@code inline_id}; old logs and late devirtualization have none */
    static LateInline find(InlineTree tree, @Nullable CallSite byId, RunMethod callee, List<Step> path) {
        if (byId != null && !byId.superseded) {
            return new LateInline(byId.parent, byId, true);
        }
        List<CallSite> parents = bodiesAt(tree, path);
        Step last = path.get(path.size() - 1);
        List<CallSite> open = new ArrayList<>();
        for (CallSite parent : parents) {
            for (CallSite site = parent.lastChild; site != null; site = site.previousSibling) {
                if (site.offset == last.offset() && isOpen(site, callee)) {
                    open.add(site);
                }
            }
        }
        CallSite parent = !open.isEmpty() ? open.get(0).parent : parents.isEmpty() ? null : parents.get(0);
        CallSite earlier = open.isEmpty() ? null : open.get(0);
        boolean certain = parents.size() == 1 || open.size() == 1;
        CallSite stray = tree.sites.isEmpty() ? null : tree.sites.get(tree.sites.size() - 1);
        if (stray != null
                && stray.caller == null
                && stray.isInlined()
                && !stray.hasBody
                && callee.equals(stray.callee)) {
            // Old JDKs log a late method handle's verdict first, and where it belongs only now.
            stray.attachTo(parent);
            stray.caller = last.method().method();
            stray.offset = last.offset();
            stray.parentCertain = certain;
            if (earlier != null && !earlier.isInlined()) {
                earlier.superseded = true;
            }
            return new LateInline(parent, stray, certain);
        }
        return new LateInline(parent, earlier, certain);
    }

    /** With no earlier decision, the late call may be the fallback of a guarded one. */
    @Nullable
    VirtualCall guardedCallAt(int offset) {
        for (CallSite site = parent == null ? null : parent.lastChild; site != null; site = site.previousSibling) {
            if (site.offset == offset && site.virtualCall != null && site.virtualCall.isGuarded()) {
                return site.virtualCall;
            }
        }
        return null;
    }

    /** The bodies that a path's last frame can stand for. */
    static List<CallSite> bodiesAt(InlineTree tree, List<Step> path) {
        List<CallSite> bodies = List.of(tree.root);
        for (int i = 1; i < path.size(); i++) {
            bodies = bodies(
                    bodies, path.get(i - 1).offset(), path.get(i).method().method());
        }
        return bodies;
    }

    private static List<CallSite> bodies(List<CallSite> parents, int offset, RunMethod method) {
        List<CallSite> bodies = new ArrayList<>();
        for (CallSite parent : parents) {
            for (CallSite site = parent.lastChild; site != null; site = site.previousSibling) {
                if (site.offset == offset && site.hasBody && method.equals(site.callee)) {
                    bodies.add(site);
                }
            }
        }
        return bodies;
    }

    private static boolean isOpen(CallSite site, RunMethod callee) {
        if (site.superseded || site.hasBody) {
            return false;
        }
        return site.isInlined()
                ? callee.equals(site.callee)
                : site.verdict.outcome() == Outcome.CALLED || site.verdict.isNotDirect();
    }
}
