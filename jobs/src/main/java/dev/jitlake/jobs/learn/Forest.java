package dev.jitlake.jobs.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.tribuo.Model;
import org.tribuo.MutableDataset;
import org.tribuo.impl.ArrayExample;
import org.tribuo.provenance.SimpleDataSourceProvenance;
import org.tribuo.regression.RegressionFactory;
import org.tribuo.regression.Regressor;
import org.tribuo.regression.rtree.CARTRegressionTrainer;
import org.tribuo.regression.rtree.impurity.MeanSquaredError;

/**
 * A random forest. The size is the mean of its trees and the sign their majority, which a few large guesses cannot tip.
 * The trees are bagged here, since Tribuo's own bagging logs each tree and records its whole provenance.
 */
final class Forest implements SizeModel {
    /**
     * How much work a forest takes.
     *
     * @param trees an odd number, so that they have a majority
     * @param draws the most examples that one tree draws
     * @param leaf the least weight of a leaf
     */
    record Effort(int trees, int draws, int leaf) {
        static final Effort FULL = new Effort(41, Integer.MAX_VALUE, 1);
    }

    /** The usual share for regression. */
    private static final float INPUTS_PER_SPLIT = 1 / 3f;

    private static final String TARGET = "change";

    private final String[] names;
    private final Effort effort;

    Forest(List<String> inputs, Effort effort) {
        this.effort = effort;
        names = inputs.toArray(String[]::new);
    }

    @Override
    public Function<double[], Guess> fit(List<Example> examples, long seed) {
        Random random = new Random(seed);
        List<ArrayExample<Regressor>> rows = examples.stream()
                .map(example -> example(example.inputs(), example.change()))
                .toList();
        List<Model<Regressor>> trees = new ArrayList<>();
        for (int i = 0; i < effort.trees; i++) {
            trees.add(grow(examples, rows, random));
        }
        return inputs -> {
            ArrayExample<Regressor> example = example(inputs, 0);
            double sum = 0;
            int grows = 0;
            for (Model<Regressor> tree : trees) {
                double change = tree.predict(example).getOutput().getValues()[0];
                sum += change;
                grows += change > 0 ? 1 : 0;
            }
            return new Guess(sum / effort.trees, 2 * grows > effort.trees);
        };
    }

    /** The trees share {@code rows}, which are the examples in Tribuo's form, and each weights them anew. */
    private Model<Regressor> grow(List<Example> examples, List<ArrayExample<Regressor>> rows, Random random) {
        int[] draws = new int[examples.size()];
        for (int i = 0; i < Math.min(draws.length, effort.draws); i++) {
            draws[random.nextInt(draws.length)]++;
        }
        RegressionFactory factory = new RegressionFactory();
        MutableDataset<Regressor> bag = new MutableDataset<>(new SimpleDataSourceProvenance(TARGET, factory), factory);
        for (int i = 0; i < draws.length; i++) {
            if (draws[i] > 0) {
                rows.get(i).setWeight((float) (draws[i] * examples.get(i).weight()));
                bag.add(rows.get(i));
            }
        }
        float share = names.length < 6 ? 1 : INPUTS_PER_SPLIT;
        return new CARTRegressionTrainer(
                        Integer.MAX_VALUE, effort.leaf, 0, share, new MeanSquaredError(), random.nextLong())
                .train(bag);
    }

    private ArrayExample<Regressor> example(double[] inputs, double change) {
        return new ArrayExample<>(new Regressor(TARGET, change), names, inputs);
    }
}
