package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Headline;
import dev.jitlake.report.html.Plot;
import dev.jitlake.report.html.Plot.Axis;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The code cache over time, in the runs that filled it most. */
final class CodeCacheSection {
    private static final String JOB = "code-cache";
    private static final Map<String, String> EVERY_READING = Map.of("step_ms", "1");
    private static final int RUNS_DRAWN = 3;

    private CodeCacheSection() {}

    static Optional<Section> of(Facts facts) {
        if (!facts.has("code_cache")) {
            return Optional.empty();
        }
        Result peaks = facts.job(JOB);
        List<List<Line>> runs = List.copyOf(divide(
                peaks.lines().stream()
                        .sorted(Programs.heaviestFirst("times_full", "used_share", "nmethods"))
                        .toList(),
                "run_id"));
        List<Line> fullest =
                runs.stream().limit(RUNS_DRAWN).map(own -> own.get(0)).toList();
        Facts drawn = runs.size() > RUNS_DRAWN
                ? facts.narrowed(fullest.stream()
                        .map(run -> "run_id=" + run.text("run_id"))
                        .toList())
                : facts;
        List<Figure> figures = new ArrayList<>();
        List<KeyFinding> offers = new ArrayList<>();
        for (Line run : fullest) {
            List<Line> readings = drawn.job(JOB, EVERY_READING).lines().stream()
                    .filter(reading -> reading.is("run_id", run.text("run_id")))
                    .toList();
            Figure figure = figure(run, readings, drawn.command(JOB, EVERY_READING));
            boolean wasFull =
                    run.integer("times_full") > 0 || firstFull(readings).isPresent();
            if (wasFull || divide(readings, "segment").size() < readings.size()) {
                figures.add(figure);
            }
            if (wasFull) {
                offers.add(offer(facts, run, readings, figure));
            }
        }
        return Optional.of(new Section(
                        JOB,
                        "Code cache",
                        "The code cache over time",
                        "When it is full, the VM compiles no more until it has freed some."
                                + (runs.size() > RUNS_DRAWN
                                        ? " The " + RUNS_DRAWN + " fullest of " + count(runs.size(), "run")
                                                + " are drawn."
                                        : ""),
                        List.of(),
                        figures,
                        List.of(JobTable.of(facts, JOB)),
                        Facts.notesOf(peaks))
                .offering(offers.stream().findFirst()));
    }

    private static Collection<List<Line>> divide(List<Line> rows, String column) {
        return rows.stream()
                .collect(groupingBy(row -> row.text(column), LinkedHashMap::new, toList()))
                .values();
    }

    private static Optional<Double> firstFull(List<Line> readings) {
        return readings.stream()
                .filter(row -> row.has("first_full_ns"))
                .map(row -> row.number("first_full_ns"))
                .min(Double::compare);
    }

    private static KeyFinding offer(Facts facts, Line run, List<Line> readings, Figure picture) {
        Headline headline = new Headline(
                "The code cache was full"
                        + firstFull(readings)
                                .map(at -> " after " + Text.duration(at))
                                .orElse(""),
                scope(run),
                "Methods then stay in the interpreter or in a lower tier. -XX:ReservedCodeCacheSize gives it more room.",
                facts.command(JOB));
        return new KeyFinding(Kind.FULL_CACHE, true, headline, picture);
    }

    /** A run without a target is its own program. */
    private static String scope(Line run) {
        String title = Programs.titleOf(run);
        return title.contains(run.text("run_id")) ? title : title + ", run " + run.text("run_id");
    }

    /** The log's line for the whole cache has the most readings. Without it each heap gets one. */
    private static Figure figure(Line run, List<Line> all, String command) {
        List<Line> whole = all.stream().filter(row -> row.is("segment", "all")).toList();
        List<Line> readings = whole.isEmpty() ? all : whole;
        // A log tells only what is free.
        boolean hasSize = readings.stream().allMatch(row -> row.has("used_bytes"));
        double emptiest = most(readings, row -> row.number("free_bytes"));
        ToDoubleFunction<Line> used = row -> hasSize ? row.number("used_bytes") : emptiest - row.number("free_bytes");
        ToDoubleFunction<Line> time = row -> row.number("at_ns");
        double end = most(readings, time);
        Plot plot = new Plot(
                Axis.round(0, 1.02 * end, Text::duration),
                Axis.round(0, 1.15 * most(readings, used), Text::bytes),
                "time since the VM started");
        Collection<List<Line>> segments = divide(readings, "segment");
        for (List<Line> segment : segments) {
            double x = time.applyAsDouble(segment.get(0));
            double y = used.applyAsDouble(segment.get(0));
            for (Line reading : segment) {
                plot.line("curve", x, y, time.applyAsDouble(reading), used.applyAsDouble(reading));
                x = time.applyAsDouble(reading);
                y = used.applyAsDouble(reading);
            }
            String name = segment.get(0).text("segment").replaceAll("CodeHeap |'", "");
            plot.dot("bar", x, y, 6, name + ": " + Text.bytes(y));
            if (segments.size() > 1) {
                plot.label(x, y, name);
            }
        }
        firstFull(all).ifPresent(at -> plot.marker(Math.min(at, end), "full"));
        String title = hasSize ? "Code cache in use" : "Growth of the code cache";
        String caption = hasSize && run.has("used_share")
                ? "At its fullest, " + (run.is("segment", "all") ? "it" : Text.visible(run.text("segment"))) + " held "
                        + Text.percent(run.number("used_share")) + " of " + Text.bytes(run.number("reserved_bytes"))
                        + "."
                : "Beyond its emptiest reading, since the trace does not give its size.";
        return new Figure(title, scope(run), plot.svg(title + " against time"), caption, command);
    }

    /** At least 1,000, so that an axis has a length. */
    private static double most(List<Line> readings, ToDoubleFunction<Line> figure) {
        return readings.stream().mapToDouble(figure).reduce(1000, Math::max);
    }
}
