package dev.jitlake.jobs.cost;

import dev.jitlake.jobs.Analysis;
import dev.jitlake.jobs.Result;
import dev.jitlake.jobs.Result.Line;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.linear.ArrayRealVector;

/** The {@code additive} model of one measure, for the compilations that may be pooled. */
public final class Prices {
    private final Line series;
    private final Fit fit;

    private Prices(Series series) {
        this.series = series.first();
        this.fit = Fit.nonNegative(series.total(Series.RELATIVE), series.terms());
    }

    /** The prices that the selected runs have compilations enough for. */
    public static List<Prices> in(Analysis analysis, String regime) {
        List<Prices> prices = new ArrayList<>();
        for (Series series : Series.in(Result.of(Series.sums(analysis, regime).rows()))) {
            if (series.hasTree() && series.obstacle() == null) {
                prices.add(new Prices(series));
            }
        }
        return prices;
    }

    /** A row that says what is priced, in the columns with which a row of {@code cost-model} begins. */
    public Line series() {
        return series;
    }

    public double of(
            int rootBytes, boolean isOsr, double inlinedBytes, double inlines, double refusals, double intrinsics) {
        double[] terms = {1, rootBytes, inlinedBytes, inlines, refusals, intrinsics, isOsr ? 1 : 0, 0};
        return fit.coefficients().dotProduct(new ArrayRealVector(terms, false));
    }
}
