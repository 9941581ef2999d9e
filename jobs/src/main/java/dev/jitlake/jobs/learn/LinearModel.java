package dev.jitlake.jobs.learn;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.RealVector;

/** Least squares on standardised inputs, with a ridge penalty. */
final class LinearModel implements SizeModel {
    private final int[] columns;
    private final double penalty;

    /** The penalty is for each inline, so that it does not fade as the sample grows. */
    LinearModel(int[] columns, double penalty) {
        this.columns = columns.clone();
        this.penalty = penalty;
    }

    static LinearModel ofAll(int inputs, double penalty) {
        return new LinearModel(IntStream.range(0, inputs).toArray(), penalty);
    }

    /** Fits twice, the second time with Huber's weights: an error beyond twice the mean one counts only by its size. */
    Function<double[], Guess> fitRobustly(List<Example> examples) {
        Function<double[], Guess> first = fit(examples, 0);
        ToDoubleFunction<Example> error = example ->
                Math.abs(example.change() - first.apply(example.inputs()).change());
        double limit = 2 * mean(examples, error);
        return fit(
                examples.stream()
                        .map(example -> {
                            double own = error.applyAsDouble(example);
                            double weight = example.weight() * (own > limit ? limit / own : 1);
                            return new Example(example.inputs(), example.change(), weight);
                        })
                        .toList(),
                0);
    }

    @Override
    public Function<double[], Guess> fit(List<Example> examples, long seed) {
        int width = columns.length;
        double meanChange = mean(examples, Example::change);
        double[] means = IntStream.of(columns)
                .mapToDouble(column -> mean(examples, example -> example.inputs()[column]))
                .toArray();
        double[] scales = IntStream.range(0, width)
                .mapToDouble(i -> mean(examples, example -> Math.pow(example.inputs()[columns[i]] - means[i], 2)))
                .map(variance -> variance > 1e-12 ? 1 / Math.sqrt(variance) : 0)
                .toArray();
        UnaryOperator<double[]> standardised = inputs -> {
            double[] x = new double[width];
            for (int i = 0; i < width; i++) {
                x[i] = (inputs[columns[i]] - means[i]) * scales[i];
            }
            return x;
        };

        double total = examples.stream().mapToDouble(Example::weight).sum();
        double[][] products = new double[width][width];
        double[] moments = new double[width];
        for (Example example : examples) {
            double[] x = standardised.apply(example.inputs());
            for (int i = 0; i < width; i++) {
                double weighted = x[i] * example.weight() / total;
                moments[i] += weighted * (example.change() - meanChange);
                double[] row = products[i];
                for (int j = 0; j < width; j++) {
                    row[j] += weighted * x[j];
                }
            }
        }
        for (int i = 0; i < width; i++) {
            products[i][i] += scales[i] == 0 ? 1 : penalty;
        }
        RealVector slopes = new LUDecomposition(new Array2DRowRealMatrix(products, false))
                .getSolver()
                .solve(new ArrayRealVector(moments, false));
        return inputs ->
                Guess.of(meanChange + slopes.dotProduct(new ArrayRealVector(standardised.apply(inputs), false)));
    }

    private static double mean(List<Example> examples, ToDoubleFunction<Example> value) {
        double sum = 0;
        double weight = 0;
        for (Example example : examples) {
            sum += value.applyAsDouble(example) * example.weight();
            weight += example.weight();
        }
        return sum / weight;
    }
}
