package dev.jitlake.jobs.whatif;

import static dev.jitlake.jobs.whatif.Cells.fraction;
import static dev.jitlake.jobs.whatif.Cells.whole;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.whatif.Forecast.Sums;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The recorded, predicted and real costs of one group along one sweep. */
final class Check {
    static final List<String> COLUMNS = Stream.of(
                    Group.COLUMNS,
                    List.of("configuration", "target", "flag", "recorded_value", "value", "n"),
                    columns("inlines", "inlines"),
                    columns("code_bytes", "code"),
                    List.of(
                            "observed_jit_time_ns",
                            "predicted_jit_time_ns",
                            "real_jit_time_ns",
                            "jit_time_error",
                            "jit_time_change_error"),
                    List.of(
                            "n_apart",
                            "bodies_missing_share",
                            "stacks_unknown_share",
                            "replay_match_share",
                            "validated"),
                    List.of("conditions", "runtime_version", "instrumentation", "time_source"))
            .flatMap(List::stream)
            .toList();

    private final Sweep sweep;
    private final Group group;
    private final Side observed = new Side();
    private final Map<Integer, Side> predicted = new HashMap<>();
    private final Map<Integer, Total> totals = new TreeMap<>();
    private final SortedMap<Integer, Side> real = new TreeMap<>();
    private final Map<String, Side> realOfRun = new HashMap<>();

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
        realOfRun
                .computeIfAbsent(
                        run.id(), id -> real.computeIfAbsent(run.settings().value(sweep.flag()), key -> new Side()))
                .add(run, compilation, compilation.observed());
    }

    /** @param notes takes what there is to say of the lines */
    List<Line> lines(Map<String, Object> parameters, Set<Note> notes) {
        String over = String.valueOf(parameters.get("over"));
        boolean byMethod = over.equals("methods");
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
                long n = byMethod ? common.size() : observed.compilationsPerRepeat();
                Sums sums = new Sums(
                        sweep.settings(),
                        group,
                        new Change(sweep.flag(), value),
                        total,
                        over,
                        n,
                        costs.get(0),
                        costs.get(1),
                        true);
                Forecast forecast = Forecast.of(sums, parameters);
                notes.addAll(forecast.notes());
                lines.add(line(sums, forecast, costs.get(2), byMethod ? (long) any.size() - common.size() : null));
            }
        });
        return lines;
    }

    private static List<String> columns(String measure, String name) {
        return Stream.of(
                        List.of("observed_" + measure),
                        Estimate.columns("predicted_" + measure),
                        List.of("real_" + measure, name + "_error", name + "_change_error"))
                .flatMap(List::stream)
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

    private Line line(Sums sums, Forecast forecast, Cost real, @Nullable Long apart) {
        List<@Nullable Object> cells = group.cells();
        Settings settings = sweep.settings();
        Cost observed = sums.observed();
        cells.addAll(Arrays.<@Nullable Object>asList(
                sweep.recorded().get(0).configuration(),
                sweep.recorded().get(0).labels().get("target"),
                sweep.flag().text,
                (long) settings.value(sweep.flag()),
                (long) sums.change().value(),
                sums.n()));
        cells.add(whole(observed.inlines()));
        forecast.inlines().addTo(cells, Cells::whole);
        addErrors(cells, observed.inlines(), forecast.inlines(), real.inlines());
        cells.add(whole(observed.codeBytes()));
        forecast.codeBytes().addTo(cells, Cells::whole);
        addErrors(cells, observed.codeBytes(), forecast.codeBytes(), real.codeBytes());
        cells.add(whole(observed.knownTimeNs()));
        cells.add(whole(forecast.jitTimeNs().value()));
        addErrors(cells, observed.knownTimeNs(), forecast.jitTimeNs(), real.knownTimeNs());
        cells.addAll(Arrays.<@Nullable Object>asList(
                apart,
                fraction(sums.total().bodiesMissingShare()),
                fraction(sums.stacksUnknownShare()),
                sums.total().replayMatchShare(),
                forecast.isValidated(),
                settings.conditions(),
                settings.version(),
                group.instrumentation(),
                group.timeSource()));
        return new Line(COLUMNS, cells);
    }

    private static void addErrors(List<@Nullable Object> cells, double observed, Estimate predicted, double real) {
        cells.add(whole(real));
        cells.add(fraction((predicted.value() - real) / real));
        cells.add(fraction((predicted.value() - real) / (real - observed)));
    }
}
