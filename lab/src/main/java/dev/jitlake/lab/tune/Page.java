package dev.jitlake.lab.tune;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.lab.tune.program.Goal;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Reading;
import dev.jitlake.lab.tune.search.Stage;
import dev.jitlake.lab.tune.search.Trial;
import dev.jitlake.lab.tune.survey.Site;
import dev.jitlake.report.html.Html;
import dev.jitlake.report.html.HtmlTable;
import dev.jitlake.report.html.Plot;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** The page {@code tune.html}: the answer, the sites behind it, and every candidate and trial. */
final class Page {
    /** A figure of each reading, with the name of its column. */
    private record Series(String title, String column, ToDoubleFunction<Reading> value, DoubleFunction<String> text) {}

    private final Outcome outcome;
    private final List<Series> series = new ArrayList<>();

    Page(Outcome outcome) {
        this.outcome = outcome;
        Reading first = outcome.first();
        if (first == null) {
            return;
        }
        ToDoubleFunction<Reading> cost = reading -> Objects.requireNonNull(reading.cost());
        if (outcome.options().goal() == Goal.JIT_TIME) {
            series.add(new Series("JIT time; lower is better", "jit_time_ns", cost, Text::duration));
        } else if (outcome.options().goal() == Goal.CODE_SIZE) {
            series.add(new Series("Code size; lower is better", "code_bytes", cost, Text::bytes));
        }
        String title = "Speed: " + outcome.program().speedName() + (first.unit().isEmpty() ? "" : " in " + first.unit())
                + (first.isHigherBetter() ? "; higher" : "; lower") + " is better";
        series.add(new Series(title, "speed", Reading::speed, Page::brief));
    }

    private static String brief(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
        return Math.abs(value) < 1e6 ? rounded.toPlainString() : rounded.toString();
    }

    String html() {
        Summary summary = new Summary(outcome);
        Candidate winner = outcome.verdict().winner();
        List<Site> sites = Objects.requireNonNullElse(outcome.sites(), List.of());
        Map<String, Object> values = new HashMap<>();
        values.put("target", Html.label(outcome.target()));
        values.put("headline", summary.headline());
        values.put("details", summary.details());
        values.put("isConfirmed", outcome.verdict().isConfirmed());
        values.put("pasted", outcome.program().pasted(winner));
        values.put("advice", outcome.program().advice(winner));
        values.put(
                "chips",
                List.of(
                        "goal: " + outcome.options().goal(),
                        Text.count(outcome.trials().size(), "trial"),
                        Progress.minutes(outcome.seconds()) + " minutes"));
        values.put(
                "charts",
                series.stream()
                        .map(one -> Map.of("title", one.title(), "svg", chart(one)))
                        .toList());
        values.put("hasSites", !sites.isEmpty());
        values.put("sites", sites(sites));
        values.put("candidates", candidates());
        values.put("trials", trials());
        return Html.fill("tune.html", values);
    }

    private String chart(Series shown) {
        List<Trial> trials = outcome.trials();
        DoubleSummaryStatistics range =
                readingsOf(trials).stream().mapToDouble(shown.value()).summaryStatistics();
        double margin = Math.max((range.getMax() - range.getMin()) / 10, range.getMax() / 100);
        Plot plot = new Plot(
                Plot.Axis.round(0, Math.max(10, trials.size() + 1), number -> Text.count(Math.round(number))),
                Plot.Axis.round(Math.max(0, range.getMin() - margin), range.getMax() + margin, shown.text()),
                "trial");
        for (int i = 0; i < trials.size(); i++) {
            Trial trial = trials.get(i);
            if (trial.stage() == Stage.CONFIRM && trials.get(i - 1).stage() != Stage.CONFIRM) {
                plot.marker(i + 0.5, "confirmation");
            }
            if (trial.reading() != null) {
                double value = shown.value().applyAsDouble(trial.reading());
                String title = trial.candidate() + ": " + shown.text().apply(value);
                plot.dot(styleOf(trial.candidate()), i + 1, value, 4, title);
            }
        }
        return plot.svg(shown.title());
    }

    private String styleOf(Candidate candidate) {
        if (candidate.isDefault()) {
            return "bar";
        }
        return candidate.equals(outcome.verdict().finalist()) ? "finalist" : "other";
    }

    private static String sites(List<Site> sites) {
        return table(
                List.of(
                        "callee",
                        "callee_bytes",
                        "caller",
                        "call_offset",
                        "compiler",
                        "default_inlines",
                        "winner_inlines",
                        "reason"),
                sites.stream()
                        .map(site -> Arrays.<@Nullable Object>asList(
                                site.callee(),
                                site.calleeBytes(),
                                site.caller(),
                                site.callOffset(),
                                site.compiler(),
                                site.defaultInlines(),
                                site.winnerInlines(),
                                site.reason()))
                        .toList());
    }

    private String candidates() {
        Map<Candidate, List<Trial>> byCandidate = new LinkedHashMap<>();
        outcome.trials()
                .forEach(trial -> byCandidate
                        .computeIfAbsent(trial.candidate(), key -> new ArrayList<>())
                        .add(trial));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        byCandidate
                .values()
                .forEach(trials -> rows.add(row(trials.get(trials.size() - 1), trials.size(), readingsOf(trials))));
        return table(columns("runs", "last_stage"), rows);
    }

    private String trials() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Trial trial : outcome.trials()) {
            rows.add(row(trial, rows.size() + 1, readingsOf(List.of(trial))));
        }
        return table(columns("trial", "stage"), rows);
    }

    private List<String> columns(String number, String stage) {
        List<String> columns = new ArrayList<>(List.of(number, "candidate", stage));
        series.forEach(one -> columns.add(one.column()));
        columns.add("failure");
        return columns;
    }

    /** With the median of each series. */
    private List<@Nullable Object> row(Trial last, long number, List<Reading> readings) {
        List<@Nullable Object> row = new ArrayList<>(
                List.of(number, last.candidate().toString(), last.stage().toString()));
        for (Series one : series) {
            double[] values = readings.stream().mapToDouble(one.value()).toArray();
            Double median = values.length == 0 ? null : StatUtils.percentile(values, 50);
            row.add(median == null || one.column().equals("speed") ? median : (Object) Math.round(median));
        }
        row.add(last.reading() == null && last.failure() == null ? "stopped by the budget" : last.failure());
        return row;
    }

    private static List<Reading> readingsOf(List<Trial> trials) {
        return trials.stream().map(Trial::reading).filter(Objects::nonNull).toList();
    }

    private static String table(List<String> columns, List<List<@Nullable Object>> rows) {
        return new HtmlTable(columns)
                .add("", rows.stream().map(row -> new Line(columns, row)).toList())
                .html();
    }
}
