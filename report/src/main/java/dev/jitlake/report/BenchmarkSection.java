package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.compare.Measure;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Finding;
import dev.jitlake.report.Report.Headline;
import dev.jitlake.report.Report.Statement;
import dev.jitlake.report.html.Bars;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The benchmark results, with or without traces of their processes, and how they changed from a base to a head. */
final class BenchmarkSection {
    private static final String DIFF = "benchmark-diff";

    private BenchmarkSection() {}

    static Optional<Section> of(Facts facts) {
        return !facts.has("cases")
                ? Optional.empty()
                : Optional.of(new Section(
                        "benchmarks",
                        "Benchmarks",
                        "Benchmark results",
                        "Each case of each result set, with the reasons to doubt it. With --base and --head the report"
                                + " compares two sets.",
                        List.of(),
                        List.of(),
                        List.of(JobTable.of(facts, "benchmarks")),
                        List.of()));
    }

    static Optional<Section> compared(Facts facts, Map<String, String> sides) {
        if (sides.isEmpty() || !facts.has("cases")) {
            return Optional.empty();
        }
        Result diff = facts.job(DIFF, sides);
        List<Line> cases = diff.lines();
        if (cases.isEmpty()) {
            return Optional.empty();
        }
        String command = facts.command(DIFF, sides);
        String scope = Text.visible("from " + sides.get("base") + " to " + sides.get("head"));
        List<Figure> figures = new ArrayList<>();
        for (String verdict : List.of("slower", "faster")) {
            changes(cases, verdict, scope, command).ifPresent(figures::add);
        }
        figures.add(verdicts(cases, scope, command));
        List<Statement> statements = Stream.of(
                        statement("Speed", tally(cases, "verdict")),
                        statement("Allocation", tally(cases, "allocation_verdict")))
                .flatMap(Optional::stream)
                .toList();
        Headline headline = new Headline(
                title(cases), scope, statements.stream().map(Statement::text).collect(joining(" ")), command);
        return Optional.of(new Section(
                        "benchmark-comparison",
                        "Benchmarks compared",
                        "Benchmarks compared",
                        "A case is slower or faster only if the 95% interval of its change leaves out 0.",
                        List.of(new Finding(headline.title(), scope, statements)),
                        figures,
                        List.of(JobTable.of(facts, DIFF, sides)),
                        diff.notes())
                .offering(Optional.of(new KeyFinding(Kind.BENCHMARK_CHANGE, true, headline, figures.get(0)))));
    }

    private static String title(List<Line> cases) {
        long judged = cases.stream().filter(row -> row.find("basis") != null).count();
        return judged == 0
                ? "No benchmark case could be judged"
                : "Of " + count(judged, "benchmark case") + ", "
                        + count(with(cases, "slower").count()) + " got slower and "
                        + count(with(cases, "faster").count()) + " faster";
    }

    private static Optional<Statement> statement(String topic, Map<String, Long> verdicts) {
        String counts = verdicts.entrySet().stream()
                .map(verdict -> count(verdict.getValue()) + " " + verdict.getKey())
                .collect(joining(", "));
        return counts.isEmpty() ? Optional.empty() : Optional.of(new Statement(topic, topic + ": " + counts + "."));
    }

    private static Map<String, Long> tally(List<Line> cases, String column) {
        return cases.stream()
                .filter(row -> row.find(column) != null)
                .collect(groupingBy(row -> row.text(column), TreeMap::new, counting()));
    }

    private static Stream<Line> with(List<Line> cases, String verdict) {
        return cases.stream().filter(row -> row.is("verdict", verdict));
    }

    private static Figure verdicts(List<Line> cases, String scope, String command) {
        Bars bars = new Bars();
        tally(cases, "verdict").forEach((verdict, n) -> bars.add(verdict, count(n), "", n));
        return new Figure("Cases by verdict", scope, bars.html(), "", command);
    }

    /** Ranked by the factor, which is the same whether a score is a time or a throughput. */
    private static Optional<Figure> changes(List<Line> cases, String verdict, String scope, String command) {
        List<Line> moved = with(cases, verdict)
                .filter(row -> row.find("ratio_low") != null)
                .sorted(Comparator.comparingDouble(BenchmarkSection::factor).reversed())
                .toList();
        Bars bars = new Bars();
        moved.stream()
                .limit(Figure.BARS)
                .forEach(row -> bars.add(
                        nameOf(row), Measure.percent(row.number("ratio")), row.text("unit"), Math.log(factor(row))));
        return bars.isEmpty()
                ? Optional.empty()
                : Optional.of(new Figure(
                        "Got " + verdict,
                        scope,
                        bars.html(),
                        "The change of the score, in " + Math.min(moved.size(), Figure.BARS) + " of "
                                + count(with(cases, verdict).count(), "case") + ".",
                        command));
    }

    private static double factor(Line row) {
        return Math.max(row.number("ratio"), 1 / row.number("ratio"));
    }

    /** The class and the method, with what tells the case from others of that name. */
    private static String nameOf(Line row) {
        return row.text("benchmark").replaceFirst("^[\\w.]*\\.(?=\\w+\\.\\w+$)", "")
                + Stream.of("params", "held")
                        .filter(column -> row.find(column) != null)
                        .map(column -> ", " + row.text(column))
                        .collect(joining());
    }
}
