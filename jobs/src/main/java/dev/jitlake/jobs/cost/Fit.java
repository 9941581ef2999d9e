package dev.jitlake.jobs.cost;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.NonPositiveDefiniteMatrixException;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * A least-squares solution.
 *
 * @param terms those that the data could tell apart
 * @param coefficients one for every {@link Term}; 0 for one that is left out
 * @param inverse of the terms' products; 0 in the row and column of one that is left out
 */
record Fit(List<Term> terms, RealVector coefficients, RealMatrix inverse) {
    /** A term is left out if the earlier ones explain all but this share of it. */
    private static final double INDEPENDENCE = 1e-9;

    static Fit of(Sums sums, List<Term> wanted) {
        List<Term> terms = new ArrayList<>();
        RealMatrix inverse = MatrixUtils.createRealMatrix(Term.COUNT, Term.COUNT);
        for (Term term : wanted) {
            if (sums.products().getEntry(term.ordinal(), term.ordinal()) > 0) {
                terms.add(term);
                try {
                    inverse = invert(sums, terms);
                } catch (NonPositiveDefiniteMatrixException e) {
                    terms.remove(term);
                }
            }
        }
        RealVector withMeasure = sums.products().getColumnVector(Sums.Y).getSubVector(0, Term.COUNT);
        return new Fit(terms, inverse.operate(withMeasure), inverse);
    }

    /** Leaves out the term with the most negative share of the total, until no coefficient is negative. */
    static Fit nonNegative(Sums sums, List<Term> wanted) {
        Fit fit = of(sums, wanted);
        return fit.terms.stream()
                .filter(term -> fit.coefficient(term) < 0)
                .min(comparingDouble(
                        term -> fit.coefficient(term) * sums.products().getEntry(0, term.ordinal())))
                .map(worst -> nonNegative(
                        sums, fit.terms.stream().filter(term -> term != worst).toList()))
                .orElse(fit);
    }

    double coefficient(Term term) {
        return coefficients.getEntry(term.ordinal());
    }

    /** The sandwich estimate, which takes the clusters to be independent and nothing about the rows within one. */
    RealVector standardErrors(Collection<Sums> clusters) {
        RealVector squares = new ArrayRealVector(Term.COUNT);
        for (Sums cluster : clusters) {
            RealVector pull =
                    inverse.operate(cluster.timesResiduals(coefficients).getSubVector(0, Term.COUNT));
            squares = squares.add(pull.ebeMultiply(pull));
        }
        return squares.mapMultiply(clusters.size() / (clusters.size() - 1.0)).map(Math::sqrt);
    }

    /** The terms differ by orders of magnitude, so the products are scaled to a diagonal of ones first. */
    private static RealMatrix invert(Sums sums, List<Term> terms) {
        RealMatrix pick = MatrixUtils.createRealMatrix(terms.size(), Term.COUNT);
        for (int i = 0; i < terms.size(); i++) {
            int at = terms.get(i).ordinal();
            pick.setEntry(i, at, 1 / Math.sqrt(sums.products().getEntry(at, at)));
        }
        RealMatrix scaled = pick.multiply(sums.products().getSubMatrix(0, Term.COUNT - 1, 0, Term.COUNT - 1))
                .multiply(pick.transpose());
        RealMatrix inverse = new CholeskyDecomposition(scaled, INDEPENDENCE, INDEPENDENCE)
                .getSolver()
                .getInverse();
        return pick.transpose().multiply(inverse).multiply(pick);
    }
}
