package dev.jitlake.jobs.cost;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sums for one measure of the compilations that may be pooled. */
final class Series {
    static final List<String> KEY = List.of(
            "runtime",
            "configuration",
            "compiler",
            "tier",
            "tier_name",
            "regime",
            "instrumentation",
            "time_source",
            "measure");

    private static final int MIN_COMPILATIONS = 30;
    private static final int FOLDS = 5;

    private final Line key;
    private final Tally tally;
    private final boolean hasTree;
    private final long leftOut;

    /**
     * All models of a series are over the same compilations: those with a known inlined size. A trace without callee
     * sizes knows it only where nothing was inlined, and those compilations cannot stand for the rest.
     */
    Series(Line key, Tally withTree, Tally others) {
        this.key = key;
        int inlines = Term.INLINES.ordinal();
        hasTree = others.n == 0 || withTree.total(Form.RELATIVE).product(inlines, inlines) > 0;
        tally = hasTree ? withTree : new Tally().add(withTree).add(others);
        leftOut = hasTree ? others.n : 0;
    }

    /** The series' values in the columns of {@link #KEY}. */
    Line key() {
        return key;
    }

    long n() {
        return tally.n;
    }

    boolean hasTree() {
        return hasTree;
    }

    /** What a reader must know about the compilations that the models are over, or null. */
    @Nullable
    String caveat() {
        if (!hasTree) {
            return "The inlined size is unknown.";
        }
        return leftOut == 0 ? null : "Without " + Text.count(leftOut, "compilation") + " of unknown inlined size.";
    }

    /** Why no model can be fitted, or null. */
    @Nullable
    String obstacle() {
        if (key.is("time_source", "log")) {
            return "Times in 1 ms steps give no model; record JFR.";
        }
        return n() < MIN_COMPILATIONS ? "A model needs " + MIN_COMPILATIONS + " compilations." : null;
    }

    /** The terms that every compilation has a value for. */
    List<Term> terms() {
        List<Term> terms = new ArrayList<>(List.of(Term.values()));
        if (tally.withRefusals < n()) {
            terms.remove(Term.REFUSALS);
        }
        if (tally.withIntrinsics < n()) {
            terms.remove(Term.INTRINSICS);
        }
        return terms;
    }

    Collection<Sums> buckets(Form form) {
        return tally.buckets(form).values();
    }

    Sums total(Form form) {
        return tally.total(form);
    }

    /** Whether there are classes enough to hold some out, and to take their spread for an error. */
    boolean hasClasses() {
        return buckets(Form.LOG).size() >= 2 * FOLDS;
    }

    /** R² over all folds, each predicted by a fit to the others. */
    double heldOutR2(Form fitted, Form scored, Function<Sums, Fit> solver) {
        double error = 0;
        for (int fold = 0; fold < FOLDS; fold++) {
            error += fold(scored, fold, true)
                    .squaredError(solver.apply(fold(fitted, fold, false)).coefficients());
        }
        return total(scored).r2(error);
    }

    /** R² of the compiler's own estimate; NaN if it has none. */
    double estimateR2(Form form) {
        return total(form).r2(tally.misses(form));
    }

    private Sums fold(Form form, int fold, boolean inside) {
        Sums total = new Sums();
        tally.buckets(form).forEach((bucket, sums) -> {
            if ((bucket % FOLDS == fold) == inside) {
                total.add(sums);
            }
        });
        return total;
    }
}
