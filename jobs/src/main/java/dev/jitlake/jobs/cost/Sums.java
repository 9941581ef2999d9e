package dev.jitlake.jobs.cost;

import dev.jitlake.jobs.result.Result.Line;
import java.util.Collection;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/** The sums of the products of each two of the terms and the measure, over some compilations. */
record Sums(RealMatrix products) {
    /** The measure's row and column, after those of the terms. */
    static final int Y = Term.COUNT;

    static Sums of(Line line) {
        RealMatrix products = MatrixUtils.createRealMatrix(Y + 1, Y + 1);
        for (int i = 0; i <= Y; i++) {
            for (int j = i; j <= Y; j++) {
                double sum = line.number(column(i) + "_" + column(j));
                products.setEntry(i, j, sum);
                products.setEntry(j, i, sum);
            }
        }
        return new Sums(products);
    }

    static Sums total(Collection<Sums> parts) {
        return new Sums(
                parts.stream().map(Sums::products).reduce(MatrixUtils.createRealMatrix(Y + 1, Y + 1), RealMatrix::add));
    }

    /** For each term, and last for the measure, the sum of its products with the residuals of a fit. */
    RealVector timesResiduals(RealVector coefficients) {
        return products.operate(coefficients.mapMultiply(-1).append(1));
    }

    double squaredError(RealVector coefficients) {
        return timesResiduals(coefficients)
                .dotProduct(coefficients.mapMultiply(-1).append(1));
    }

    /** R² of a model that makes this error; NaN if the measure does not vary. */
    double r2(double squaredError) {
        double sum = products.getEntry(0, Y);
        double spread = products.getEntry(Y, Y) - sum * sum / products.getEntry(0, 0);
        return spread > 1e-12 * products.getEntry(Y, Y) ? 1 - squaredError / spread : Double.NaN;
    }

    private static String column(int index) {
        return index == Y ? "y" : "x" + index;
    }
}
