package dev.jitlake.jobs.whatif;

import dev.jitlake.schemas.JitlakeException;

/**
 * Grows and prunes recorded trees under other settings. A spliced body is walked anew at each place, because the rules on
 * recursion and on a tree's size depend on more than the callee and its depth; the latter keep each walk short.
 */
final class Replay {
    /** Far beyond any tree that HotSpot builds. */
    private static final int MAX_INLINES = 100_000;

    private static final int MAX_LEVEL = 1_000;

    private final Inliner inliner;
    private final Bodies bodies;
    private final Bodies library;
    private final Linkage linkage;

    /** Where a body was recorded. */
    private enum Origin {
        HERE,
        SAME_RUN,
        OTHER_RUN
    }

    /**
     * @param bodies the run's own, which come first, because they saw the same classes loaded and the same profiles
     * @param library those of other runs
     */
    Replay(Inliner inliner, Bodies bodies, Bodies library, Linkage linkage) {
        this.library = library;
        this.linkage = linkage;
        this.inliner = inliner;
        this.bodies = bodies;
    }

    Tally of(Site root) {
        Tally tally = new Tally();
        walk(root, new Frame(root), Origin.HERE, tally);
        return tally;
    }

    private void walk(Site body, Frame frame, Origin origin, Tally tally) {
        if (tally.inlines > MAX_INLINES || frame.level > MAX_LEVEL) {
            throw new JitlakeException(
                    "at this value a method of " + frame.root.method.holder + " would pass " + MAX_INLINES
                            + " inlines or " + MAX_LEVEL + " levels, which is beyond a replay; try a smaller one");
        }
        for (Site site : body.calls()) {
            if ((origin == Origin.OTHER_RUN && !linkage.follows(frame.method, site.callee))
                    || !inliner.inlines(site, frame)) {
                tally.leave(site);
                continue;
            }
            tally.inline(site);
            Frame inlined = new Frame(frame, site);
            if (site.isInlined()) {
                walk(site, inlined, origin, tally);
            } else {
                splice(site, inlined, tally);
            }
        }
        frame.finish(body);
    }

    private void splice(Site site, Frame inlined, Tally tally) {
        Site own = bodies.of(site);
        Site body = own == null && site.callee.isExact ? library.of(site) : own;
        tally.bodiesWanted++;
        if (site.callee.stackSlots == Method.UNKNOWN && site.reason.equals("callee is too large")) {
            tally.stacksUnknown++;
        }
        if (body == null) {
            tally.bodiesMissing++;
            inlined.finish(null);
        } else {
            walk(body, inlined, own == null ? Origin.OTHER_RUN : Origin.SAME_RUN, tally);
        }
    }
}
