package dev.jitlake.jobs.cost;

/** The sums of the products of each two of the terms and the measure, over some compilations. */
final class Sums {
    /** The measure's row and column, after those of the terms. */
    static final int Y = Term.COUNT;

    private static final int SIZE = Y + 1;

    /** Row by row; only the upper triangle is filled. */
    private final double[] products = new double[SIZE * SIZE];

    /** Adds a compilation, with its terms and its measure multiplied by a scale. */
    void add(double[] terms, double measure, double scale) {
        for (int i = 0; i < Y; i++) {
            double scaled = scale * scale * terms[i];
            for (int j = i; j < Y; j++) {
                products[i * SIZE + j] += scaled * terms[j];
            }
            products[i * SIZE + Y] += scaled * measure;
        }
        products[Y * SIZE + Y] += scale * scale * measure * measure;
    }

    void add(Sums other) {
        for (int i = 0; i < products.length; i++) {
            products[i] += other.products[i];
        }
    }

    double product(int i, int j) {
        return products[Math.min(i, j) * SIZE + Math.max(i, j)];
    }

    /** For each term, and last for the measure, the sum of its products with the residuals of a fit. */
    double[] timesResiduals(double[] coefficients) {
        double[] sums = new double[SIZE];
        for (int i = 0; i < SIZE; i++) {
            for (int j = 0; j < Y; j++) {
                sums[i] -= product(i, j) * coefficients[j];
            }
            sums[i] += product(i, Y);
        }
        return sums;
    }

    double squaredError(double[] coefficients) {
        double[] sums = timesResiduals(coefficients);
        return sums[Y] - dot(coefficients, sums);
    }

    /** Over the terms. */
    static double dot(double[] one, double[] other) {
        double sum = 0;
        for (int i = 0; i < Y; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }

    /** R² of a model that makes this error; NaN if the measure does not vary. */
    double r2(double squaredError) {
        double sum = product(0, Y);
        double spread = product(Y, Y) - sum * sum / product(0, 0);
        return spread > 1e-12 * product(Y, Y) ? 1 - squaredError / spread : Double.NaN;
    }
}
