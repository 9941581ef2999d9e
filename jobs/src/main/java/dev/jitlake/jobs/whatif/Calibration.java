package dev.jitlake.jobs.whatif;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the rules against recorded trees, at the recorded settings. Every tree passes here before it is replayed. */
final class Calibration {
    private final CodeCache code;
    private final @Nullable C2Rules c2;
    private final Inliner inliner;

    /** @param code an empty cache */
    Calibration(String compiler, Settings recorded, CodeCache code) {
        this.code = code;
        c2 = compiler.equals("c2") ? new C2Rules(recorded, code) : null;
        inliner = new Inliner(c2 == null ? new C1Rules(recorded).inOrder() : c2.inOrder());
    }

    /**
     * Counts a run's compilations as they were recorded. Agreement is judged before the verdicts have told the cache of the
     * sizes of code; where the log contradicts the rules is noted after.
     */
    static List<Tally> of(Run run, List<Compilation> compilations, CodeCache code) {
        Calibration unaided = new Calibration(run.compiler(), run.settings(), code.emptied());
        List<Tally> tallies = unaided.inOrder(compilations);
        C2Rules rules = unaided.c2;
        if (rules != null) {
            compilations.forEach(compilation -> compilation.root().forEach(rules::learnCodeSize));
            new Calibration(run.compiler(), run.settings(), code.emptied()).inOrder(compilations);
        }
        return tallies;
    }

    private List<Tally> inOrder(List<Compilation> compilations) {
        List<Tally> tallies = new ArrayList<>();
        for (Compilation compilation : compilations) {
            tallies.add(of(compilation.root()));
            code.install(compilation, compilation.observed().codeBytes());
        }
        return tallies;
    }

    Tally of(Site root) {
        root.shareOutNodes();
        Tally tally = new Tally();
        walk(root, new Frame(root), tally);
        return tally;
    }

    private void walk(Site body, Frame frame, Tally tally) {
        for (Site site : body.calls()) {
            if (inliner.decided(site)) {
                boolean agrees = calibrate(site, frame);
                tally.counted += site.calleeCount == Method.UNKNOWN ? 0 : 1;
                tally.decided += site.isForced() ? 0 : 1;
                tally.agreed += agrees && !site.isForced() ? 1 : 0;
            }
            if (site.isInlined()) {
                tally.inline(site);
                walk(site, new Frame(frame, site), tally);
            } else {
                tally.leave(site);
            }
        }
        frame.finish(body);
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
