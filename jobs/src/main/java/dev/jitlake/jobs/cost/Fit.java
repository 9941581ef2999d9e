package dev.jitlake.jobs.cost;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.NonPositiveDefiniteMatrixException;
import org.apache.commons.math3.linear.RealMatrix;

/** A least-squares solution. */
final class Fit {
    /** A term is left out if the earlier ones explain all but this share of it. */
    private static final double INDEPENDENCE = 1e-9;

    private final List<Term> terms;

    /** Of the terms' products; 0 in the row and column of one that is left out. */
    private final double[][] inverse = new double[Term.COUNT][Term.COUNT];

    private final double[] coefficients = new double[Term.COUNT];

    private Fit(Sums sums, List<Term> terms) {
        this.terms = terms;
        int[] at = new int[terms.size()];
        Arrays.setAll(at, i -> terms.get(i).ordinal());
        // The terms differ by orders of magnitude, so the products are scaled to a diagonal of ones first.
        double[] scale = new double[at.length];
        Arrays.setAll(scale, i -> 1 / Math.sqrt(sums.product(at[i], at[i])));
        double[][] scaled = new double[at.length][at.length];
        for (int i = 0; i < at.length; i++) {
            for (int j = 0; j < at.length; j++) {
                scaled[i][j] = sums.product(at[i], at[j]) * (scale[i] * scale[j]);
            }
        }
        if (at.length > 0) {
            RealMatrix inverted = new CholeskyDecomposition(
                            new Array2DRowRealMatrix(scaled, false), INDEPENDENCE, INDEPENDENCE)
                    .getSolver()
                    .getInverse();
            for (int i = 0; i < at.length; i++) {
                for (int j = 0; j < at.length; j++) {
                    inverse[at[i]][at[j]] = scale[i] * inverted.getEntry(i, j) * scale[j];
                    coefficients[at[i]] += inverse[at[i]][at[j]] * sums.product(at[j], Sums.Y);
                }
            }
        }
    }

    static Fit of(Sums sums, List<Term> wanted) {
        List<Term> terms = new ArrayList<>(wanted);
        terms.removeIf(term -> sums.product(term.ordinal(), term.ordinal()) <= 0);
        while (true) {
            try {
                return new Fit(sums, terms);
            } catch (NonPositiveDefiniteMatrixException dependent) {
                terms.remove(dependent.getRow());
            }
        }
    }

    /** Leaves out the term with the most negative share of the total, until no coefficient is negative. */
    static Fit nonNegative(Sums sums, List<Term> wanted) {
        Fit fit = of(sums, wanted);
        return fit.terms.stream()
                .filter(term -> fit.coefficient(term) < 0)
                .min(comparingDouble(term -> fit.coefficient(term) * sums.product(0, term.ordinal())))
                .map(worst -> nonNegative(
                        sums, fit.terms.stream().filter(term -> term != worst).toList()))
                .orElse(fit);
    }

    /** Those that the data could tell apart. */
    List<Term> terms() {
        return terms;
    }

    /** One for every {@link Term}; 0 for one that is left out. */
    double[] coefficients() {
        return coefficients;
    }

    double coefficient(Term term) {
        return coefficients[term.ordinal()];
    }

    /** The sandwich estimate, which takes the clusters to be independent and nothing about the rows within one. */
    double[] standardErrors(Collection<Sums> clusters) {
        double[] squares = new double[Term.COUNT];
        for (Sums cluster : clusters) {
            double[] residuals = cluster.timesResiduals(coefficients);
            for (int i = 0; i < squares.length; i++) {
                double pull = Sums.dot(inverse[i], residuals);
                squares[i] += pull * pull;
            }
        }
        return Arrays.stream(squares)
                .map(square -> Math.sqrt(square * clusters.size() / (clusters.size() - 1.0)))
                .toArray();
    }
}
