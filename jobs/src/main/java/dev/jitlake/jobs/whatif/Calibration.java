package dev.jitlake.jobs.whatif;

import org.jspecify.annotations.Nullable;

/** Holds the rules against recorded trees, at the recorded settings. Every tree passes here before it is replayed. */
final class Calibration {
    private final CodeCache code = new CodeCache();
    private final @Nullable C2Rules c2;
    private final Inliner inliner;

    Calibration(String compiler, Settings recorded) {
        c2 = compiler.equals("c2") ? new C2Rules(recorded, code) : null;
        inliner = new Inliner(c2 == null ? new C1Rules(recorded).inOrder() : c2.inOrder());
    }

    /** Takes a run's next compilation, and counts it as it was recorded. */
    Tally next(Compilation compilation) {
        Tally tally = of(compilation.root());
        code.install(compilation, compilation.observed().codeBytes());
        return tally;
    }

    Tally of(Site root) {
        Tally tally = new Tally();
        walk(root, new Frame(root), tally);
        return tally;
    }

    private void walk(Site body, Frame frame, Tally tally) {
        for (Site site : body.calls()) {
            if (inliner.decided(site)) {
                tally.decided++;
                tally.agreed += calibrate(site, frame) ? 1 : 0;
            }
            if (site.isInlined()) {
                tally.inline(site);
                walk(site, new Frame(frame, site), tally);
            } else {
                tally.leave(site);
            }
        }
    }

    /** Agreement is judged before the verdict has told whether the site is hot. */
    private boolean calibrate(Site site, Frame frame) {
        site.isHot = c2 != null && c2.seemsHot(site);
        boolean agrees = inliner.calibrate(site, frame);
        if (c2 != null && c2.wasHot(site, frame) != site.isHot) {
            site.isHot = !site.isHot;
            inliner.calibrate(site, frame);
        }
        return agrees;
    }
}
