package dev.jitlake.jobs.trend;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.compare.Sides;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.JobSettings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Names the methods and sites that moved most in each step. All steps share the queries. */
final class Movers {
    /** A site is in the trees of many roots, so it takes this many rows to find a few different ones. */
    private static final int SITE_ROWS = 200;

    /** @param metric what the methods are ranked by */
    record Step(Point point, Line group, Metric metric, List<ComparedRun> before, List<ComparedRun> after) {}

    private Movers() {}

    static void name(Analysis analysis, List<Step> steps, long top, JobSettings settings) {
        if (steps.isEmpty() || top == 0) {
            return;
        }
        // The groups of one night share its pair.
        Map<List<String>, List<Step>> byRuns = steps.stream()
                .collect(groupingBy(
                        step -> List.of(
                                step.before.get(0).id(), step.after.get(0).id()),
                        LinkedHashMap::new,
                        toList()));
        List<List<Step>> pairs = List.copyOf(byRuns.values());
        List<List<ComparedRun>> befores =
                pairs.stream().map(pair -> pair.get(0).before).toList();
        List<List<ComparedRun>> afters =
                pairs.stream().map(pair -> pair.get(0).after).toList();
        Map<String, List<Line>> methods = analysis.overRunSets(
                JitTrend.idsOf(pairs.stream().flatMap(pair -> Stream.of(pair.get(0).before, pair.get(0).after))),
                () -> byPair(analysis.stream(SqlJobs.resource(Movers.class, "methods"), with(settings, top))));
        Map<String, List<Line>> sites = byPair(SqlJobs.compare(
                "diff-sites", analysis, Sides.ofPairs(befores, afters, settings), with(settings, SITE_ROWS)));
        for (int pair = 0; pair < pairs.size(); pair++) {
            for (Step step : pairs.get(pair)) {
                step.point.set(
                        "moved_methods",
                        of(step, pair, methods)
                                .filter(row -> row.is("measure", step.metric.column))
                                .map(row -> row.text("method")
                                        + (row.number("delta") > 0 ? " +" : " -")
                                        + step.metric.text(Math.abs(row.number("delta"))))
                                .collect(joining("; ")));
                step.point.set(
                        "moved_sites",
                        of(step, pair, sites)
                                .filter(row -> !row.is("change", "reason"))
                                .map(Movers::site)
                                .distinct()
                                .limit(top)
                                .collect(joining("; ")));
            }
        }
    }

    private static Map<String, String> with(JobSettings settings, long top) {
        Map<String, String> parameters = new HashMap<>(settings.asParameters());
        parameters.put("top", Long.toString(top));
        return parameters;
    }

    /** Reads the rows alone. Each note would take a query, and the totals have told them. */
    private static Map<String, List<Line>> byPair(Result unread) {
        return Result.of(unread.rows()).lines().stream().collect(groupingBy(row -> row.text("pair")));
    }

    private static Stream<Line> of(Step step, int pair, Map<String, List<Line>> rows) {
        return rows.getOrDefault(Integer.toString(pair), List.of()).stream()
                .filter(row -> row.select(JitTrend.GROUP).equals(step.group));
    }

    /** As in "p.A::callee in p.B::caller@12: refused → inlined". */
    private static String site(Line row) {
        return Objects.toString(row.get("callee"), "an unnamed callee") + " in "
                + row.get(row.has("caller") ? "caller" : "root")
                + (row.has("call_offset") ? "@" + row.text("call_offset") : "") + ": "
                + Objects.toString(row.get("base_outcome"), "no call") + " → "
                + Objects.toString(row.get("head_outcome"), "no call");
    }
}
