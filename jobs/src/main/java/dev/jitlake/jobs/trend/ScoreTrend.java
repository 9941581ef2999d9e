package dev.jitlake.jobs.trend;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.benchmark.Score;
import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.session.Analysis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The rows of the benchmarks. */
final class ScoreTrend {
    private static final double LEAST_STEP = 0.03;

    private record Scored(ComparedRun run, Score score) {}

    private ScoreTrend() {}

    static List<Point> of(
            Analysis analysis, String label, List<ComparedRun> runs, Function<ComparedRun, Integer> placeOf) {
        Map<String, List<Score>> byRun = Score.allOf(analysis).stream().collect(groupingBy(Score::runId));
        Map<String, List<Scored>> cases = runs.stream()
                .flatMap(run -> byRun.getOrDefault(run.id(), List.of()).stream().map(score -> new Scored(run, score)))
                .collect(groupingBy(
                        one -> Arrays.asList(one.run.setup().program(), one.score.name())
                                .toString(),
                        TreeMap::new,
                        toList()));
        List<Point> points = new ArrayList<>();
        for (List<Scored> ofCase : cases.values()) {
            Series.of(ofCase, one -> placeOf.apply(one.run), one -> setupOf(one, label))
                    .forEach(series -> add(series, points));
        }
        return points;
    }

    private static Map<String, String> setupOf(Scored one, String label) {
        Map<String, String> setup = Night.setupOf(one.run, label);
        one.score.variant().forEach((key, value) -> setup.merge(key, value, (ofLabel, own) -> ofLabel + " " + own));
        return setup;
    }

    private static void add(Series<Scored> series, List<Point> points) {
        Steps steps = new Steps(LEAST_STEP);
        Point before = null;
        for (int i = 0; i < series.nights().size(); i++) {
            Night<Scored> night = series.nights().get(i);
            Scored first = night.repeats().get(0);
            DoubleSummaryStatistics forks = night.repeats().stream()
                    .flatMap(one -> one.score.forks().stream())
                    .mapToDouble(mean -> mean)
                    .summaryStatistics();
            Point point = new Point(series, night, first.run, first.score.name());
            point.set("benchmark", first.score.name());
            point.set(Metric.SCORE.column, forks.getAverage());
            point.set("unit", first.score.unit());
            point.set("n", forks.getCount());
            point.set("runs", (long) night.repeats().size());
            point.set(
                    "changed",
                    i == 0 ? null : night.changesSince(series.nights().get(i - 1)));
            point.judge(Metric.SCORE, steps, before, 0);
            points.add(point);
            before = point;
        }
    }
}
