package dev.jitlake.jobs.whatif;

import static dev.jitlake.jobs.whatif.Cells.fraction;
import static dev.jitlake.jobs.whatif.Cells.whole;

import dev.jitlake.jobs.Result.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The recorded, predicted and real costs of one group along one sweep. */
final class Check {
    static final List<String> COLUMNS = Stream.of(
                    Group.COLUMNS.stream(),
                    Stream.of("target", "flag", "recorded_value", "value", "n"),
                    Stream.of("inlines", "code_bytes", "jit_time_ns")
                            .flatMap(measure -> Stream.of(
                                    "observed_" + measure,
                                    "predicted_" + measure,
                                    "real_" + measure,
                                    measure.replaceFirst("_(bytes|ns)$", "") + "_error",
                                    measure.replaceFirst("_(bytes|ns)$", "") + "_change_error")),
                    Stream.of(
                            "n_apart",
                            "bodies_missing_share",
                            "replay_match_share",
                            "validated",
                            "runtime_version",
                            "instrumentation",
                            "time_source"))
            .flatMap(columns -> columns)
            .toList();

    private final Sweep sweep;
    private final Group group;
    private final Side observed = new Side();
    private final Map<Integer, Side> predicted = new HashMap<>();
    private final Map<Integer, Total> totals = new TreeMap<>();
    private final SortedMap<Integer, Side> real = new TreeMap<>();

    Check(Sweep sweep, Group group) {
        this.sweep = sweep;
        this.group = group;
    }

    void addPredicted(Prediction prediction) {
        int value = prediction.change().value();
        Compilation compilation = prediction.compilation();
        if (value == sweep.reruns().firstKey()) {
            observed.add(prediction.run(), compilation, compilation.observed());
        }
        predicted.computeIfAbsent(value, key -> new Side()).add(prediction.run(), compilation, prediction.predicted());
        totals.computeIfAbsent(value, key -> new Total()).add(prediction);
    }

    void addReal(Run run, Compilation compilation) {
        real.computeIfAbsent(run.settings().value(sweep.flag()), key -> new Side())
                .add(run, compilation, compilation.observed());
    }

    /** @param byMethod whether to sum the methods that every value has, or else all compilations */
    List<Line> lines(boolean byMethod) {
        Set<Long> common = new TreeSet<>(observed.methods());
        Set<Long> any = new TreeSet<>(common);
        for (Side side : real.values()) {
            common.retainAll(side.methods());
            any.addAll(side.methods());
        }
        Set<Long> timed = new TreeSet<>(common);
        Stream.concat(Stream.of(observed), real.values().stream())
                .forEach(side ->
                        timed.removeIf(method -> Double.isNaN(side.of(method).jitTimeNs())));
        List<Line> lines = new ArrayList<>();
        real.forEach((value, rerun) -> {
            Side prediction = predicted.get(value);
            Total total = totals.get(value);
            if (prediction != null && total != null && !(byMethod && common.isEmpty())) {
                List<Cost> costs = Stream.of(observed, prediction, rerun)
                        .map(side -> byMethod ? sum(side, common, timed) : side.perRepeat())
                        .toList();
                lines.add(
                        byMethod
                                ? line(value, total, costs, common.size(), (long) any.size() - common.size())
                                : line(value, total, costs, observed.compilationsPerRepeat(), null));
            }
        });
        return lines;
    }

    List<String> notes() {
        return totals.values().stream()
                .flatMap(total -> Caveats.gaps(sweep.settings(), total).stream())
                .toList();
    }

    private static Cost sum(Side side, Set<Long> methods, Set<Long> timed) {
        Cost sum = Cost.ZERO;
        for (long method : methods) {
            sum = sum.plus(
                    timed.contains(method) ? side.of(method) : side.of(method).withoutTime());
        }
        return sum;
    }

    /** @param costs the observed, the predicted and the real one */
    private Line line(int value, Total total, List<Cost> costs, long n, @Nullable Long apart) {
        List<@Nullable Object> cells = group.cells();
        Settings settings = sweep.settings();
        cells.addAll(Arrays.<@Nullable Object>asList(
                sweep.recorded().get(0).labels().get("target"),
                sweep.flag().text,
                (long) settings.value(sweep.flag()),
                (long) value,
                n));
        addMeasure(cells, costs, Cost::inlines);
        addMeasure(cells, costs, Cost::codeBytes);
        // A sum of no times is unknown.
        addMeasure(cells, costs, cost -> cost.jitTimeNs() == 0 ? Double.NaN : cost.jitTimeNs());
        cells.addAll(Arrays.<@Nullable Object>asList(
                apart,
                fraction(total.bodiesMissingShare()),
                total.replayMatchShare(),
                Validation.doubt(settings, group, new Change(sweep.flag(), value), total)
                        .isEmpty(),
                settings.version(),
                group.instrumentation(),
                group.timeSource()));
        return new Line(COLUMNS, cells);
    }

    private static void addMeasure(List<@Nullable Object> cells, List<Cost> costs, ToDoubleFunction<Cost> measure) {
        double observed = measure.applyAsDouble(costs.get(0));
        double predicted = measure.applyAsDouble(costs.get(1));
        double real = measure.applyAsDouble(costs.get(2));
        cells.addAll(Arrays.<@Nullable Object>asList(
                whole(observed),
                whole(predicted),
                whole(real),
                fraction((predicted - real) / real),
                fraction((predicted - real) / (real - observed))));
    }
}
