package dev.jitlake.jobs.learn;

import dev.jitlake.jobs.learn.SizeModel.Example;
import dev.jitlake.jobs.result.Result.Line;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The measured inlines that one model is of, as vectors of what the inliner knew before each. */
final class Trials {
    /** The columns that tell such sets apart in trials.sql. */
    static final List<String> KEY = List.of(
            "runtime", "configuration", "compiler", "tier", "tier_name", "regime", "series", "policy", "run_id");

    /** Features are counts and sizes, so a tree can tell this from all their values. */
    private static final double UNKNOWN = -1;

    /**
     * An inline as it was read.
     *
     * @param group what it shares a fold with
     * @param callee null if the source names none
     * @param estimate RyuJIT's own, or NaN
     */
    record Measurement(
            Map<String, Double> values,
            String group,
            @Nullable String callee,
            double change,
            double estimate) {}

    /**
     * An inline.
     *
     * @param vector its position among the distinct input vectors
     * @param identity what a model has seen of it, if it was fitted on an equal one: the callee, or else the vector
     */
    record Trial(int vector, String group, Object identity, double change, double estimate) {}

    final List<String> inputs;

    /** The position of the callee's size among the inputs, or -1. */
    final int calleeSize;

    final List<double[]> vectors = new ArrayList<>();
    final List<Trial> all = new ArrayList<>();
    final String foldsBy;
    final @Nullable String remark;

    Trials(
            List<String> inputs,
            String calleeSize,
            List<Measurement> measurements,
            String foldsBy,
            @Nullable String remark) {
        this.inputs = inputs;
        this.calleeSize = inputs.indexOf(calleeSize);
        this.foldsBy = foldsBy;
        this.remark = remark;
        Map<DoubleBuffer, Integer> positions = new HashMap<>();
        for (Measurement one : measurements) {
            double[] vector = vectorOf(one.values);
            Integer position = positions.computeIfAbsent(DoubleBuffer.wrap(vector), unused -> vectors.size());
            if (position == vectors.size()) {
                vectors.add(vector);
            }
            all.add(new Trial(
                    position, one.group, one.callee == null ? position : one.callee, one.change, one.estimate));
        }
    }

    static boolean areCaptured(Line line) {
        return line.is("source", "capture");
    }

    static Map<String, Double> featuresOf(Line line) {
        Map<String, Double> values = new HashMap<>();
        if (line.get("features") instanceof Map<?, ?> features) {
            features.forEach((name, value) -> {
                if (value instanceof Number number) {
                    values.put(String.valueOf(name), number.doubleValue());
                }
            });
        }
        return values;
    }

    double[] vectorOf(Map<String, Double> values) {
        return inputs.stream()
                .mapToDouble(name -> values.getOrDefault(name, UNKNOWN))
                .toArray();
    }

    /** Some of the trials, with those of one vector taken together. */
    List<Example> examples(List<Trial> some) {
        int[] counts = new int[vectors.size()];
        double[] sums = new double[counts.length];
        for (Trial trial : some) {
            counts[trial.vector]++;
            sums[trial.vector] += trial.change;
        }
        return IntStream.range(0, counts.length)
                .filter(vector -> counts[vector] > 0)
                .mapToObj(vector -> new Example(vectors.get(vector), sums[vector] / counts[vector], counts[vector]))
                .toList();
    }

    List<String> groups() {
        return all.stream().map(Trial::group).distinct().sorted().toList();
    }
}
