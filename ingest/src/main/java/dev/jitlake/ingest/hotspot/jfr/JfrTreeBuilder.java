package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds an inline tree from JFR's flat events, which name each decision's caller but not its place. It keeps a stack
 * of the bodies that are being parsed, and an event belongs to the topmost body of its caller. For a root {@code a}:
 *
 * <pre>
 * event                     parent  stack afterwards
 * a calls b at 4, inlined   root    a b
 * b calls c at 1, refused   b at 4  a b
 * a calls b at 9, inlined   root    a b     the first b has ended, since its caller goes on
 * b calls c at 1, refused   b at 9  a b
 * </pre>
 *
 * That holds for C1, unless a method is on the stack twice. C2 can come back to an earlier body, so there the last
 * event could belong to either {@code b}, and its parent is marked as uncertain.
 */
final class JfrTreeBuilder {
    final InlineTree tree;

    /** False if a caller was never inlined, so that earlier decisions must be missing. */
    boolean whole = true;

    private final boolean depthFirst;
    private final List<CallSite> stack = new ArrayList<>();

    /** Kept only for a compiler that can come back to a body. */
    private final Map<RunMethod, CallSite> latestBody = new HashMap<>();

    private final Set<RunMethod> inlinedTwice = new HashSet<>();

    /** @param depthFirst true for C1, which parses each body right after its verdict */
    JfrTreeBuilder(RunMethod root, String sizeSource, boolean depthFirst) {
        this.tree = new InlineTree(root, root.bytes(), true, sizeSource);
        this.depthFirst = depthFirst;
        stack.add(tree.root);
        if (!depthFirst) {
            latestBody.put(root, tree.root);
        }
    }

    void add(@Nullable RunMethod caller, int offset, @Nullable RunMethod callee, Verdict verdict) {
        CallSite site = new CallSite(verdict, callee);
        site.caller = caller;
        site.offset = offset;
        site.bytes = callee == null ? CallSite.UNKNOWN : callee.bytes();
        int frame = topmost(caller, stack.size());
        if (frame >= 0) {
            site.parent = stack.get(frame);
            site.parentCertain = depthFirst ? topmost(caller, frame) < 0 : !inlinedTwice.contains(caller);
            while (stack.size() > frame + 1) {
                stack.remove(stack.size() - 1);
            }
        } else {
            // The second receiver's body at a bimorphic site has ended, or a delayed body begins.
            site.parent = latestBody.get(caller);
            site.parentCertain = !inlinedTwice.contains(caller);
            whole &= site.parent != null;
            reopen(site.parent);
        }
        tree.sites.add(site);
        if (site.isInlined() && callee != null) {
            stack.add(site);
            if (!depthFirst && latestBody.put(callee, site) != null) {
                inlinedTwice.add(callee);
            }
        }
    }

    private int topmost(@Nullable RunMethod method, int below) {
        int frame = below - 1;
        while (frame >= 0 && (method == null || !method.equals(stack.get(frame).callee))) {
            frame--;
        }
        return frame;
    }

    private void reopen(@Nullable CallSite body) {
        if (body != null) {
            stack.clear();
            for (CallSite frame = body; frame != null; frame = frame.parent) {
                stack.add(frame);
            }
            Collections.reverse(stack);
        }
    }
}
