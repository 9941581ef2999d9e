package dev.jitlake.jobs.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.Parameter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The job {@code tradeoff}. */
public final class Tradeoff {
    private static final String HOW = "That takes JMH's results with the traces of their forks, as from"
            + " 'jitlake capture hotspot --sweep NAME=V1,V2 --out DIR -- java -jar benchmarks.jar'.";

    /** The trials that may stand on one front. Recording slows a benchmark as well as a compiler. */
    private record Series(String held, CaseKey key, String recording) {
        static final Comparator<Series> ORDER = Comparator.comparing(Series::held)
                .thenComparing(Series::key, CaseKey.ORDER)
                .thenComparing(Series::recording);

        static Series of(Trial trial, List<String> by) {
            Line fork = trial.forks().get(0).row();
            return new Series(
                    Objects.toString(Cells.of(trial.settings(by)), ""),
                    trial.result().key(),
                    fork.get("runtime") + " " + fork.get("instrumentation"));
        }
    }

    public static final Job JOB = new Job(
                    "tradeoff",
                    "Which configurations buy the most benchmark speed for their code size and JIT time?",
                    """
                One row per case and `configuration`, the fastest first. `score` is the median over the case's `forks`, and the \
                costs are medians of the totals of its `traced_forks`; JMH's launcher and warm-up forks are left out. `pareto` \
                is true unless another configuration, such as `dominated_by`, is no worse in score, code and JIT time, and better \
                in one. Those costs are over all methods; the `common_` ones are over the methods that every configuration compiled. \
                See [Experiments](experiments.md#speed-against-cost).""",
                    List.of(
                            new Parameter(
                                    "label",
                                    "text",
                                    "auto",
                                    "Labels or flags, with commas between, that name a configuration; auto takes the labels that vary."),
                            Parameter.BY,
                            CaseResult.MATCH,
                            new Parameter(
                                    "tier",
                                    "top|all",
                                    "top",
                                    "The costs of the highest tier that the forks reached, or a front for each."),
                            new Parameter(
                                    "prefix", "text", "", "Count only the roots whose full name starts with this."),
                            Parameter.INCLUDE,
                            Parameter.EXCLUDE),
                    Tradeoff::answer)
            .showing(
                    "configuration+pareto+score+forks, code_bytes+traced_forks, jit_time_ns+traced_forks, dominated_by",
                    "benchmark params mode unit");

    private Tradeoff() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        Set<Note> notes = new TreeSet<>(Comparator.comparing(Note::text));
        List<CaseResult> results = CaseResult.allOf(analysis, values).stream()
                .filter(CaseResult::isMeasured)
                .toList();
        List<Line> lines = results.isEmpty() ? List.of() : lines(analysis, results, values, notes);
        List<Note> said =
                new ArrayList<>(lines.isEmpty() ? List.of(Note.of(Note.NO_ROWS, "No rows. " + HOW)) : List.of());
        said.addAll(notes);
        return Cells.table(Front.COLUMNS, lines, said);
    }

    private static List<Line> lines(
            Analysis analysis, List<CaseResult> results, Map<String, Object> values, Set<Note> notes) {
        Map<String, ComparedRun> runs = new TreeMap<>();
        ComparedRun.allOf(analysis).forEach(run -> runs.put(run.id(), run));
        List<String> by = ComparedRun.keysIn(String.valueOf(values.get(Parameter.BY.name())), runs.values());
        String label = String.valueOf(values.get("label"));
        List<String> keys = label.equals("auto") ? List.of() : ComparedRun.keysIn(label, runs.values());
        List<Trial> trials = trials(analysis, runs, results, notes);
        if (trials.isEmpty()) {
            return List.of();
        }
        String prefix = String.valueOf(values.get("prefix"));
        Map<String, List<Line>> costs = costs(analysis, trials, prefix);
        Map<Series, List<Trial>> all = trials.stream()
                .collect(groupingBy(trial -> Series.of(trial, by), () -> new TreeMap<>(Series.ORDER), toList()));
        Map<Series, Map<String, List<Trial>>> fronts = new TreeMap<>(Series.ORDER);
        all.forEach((series, some) -> fronts.put(series, Configurations.of(some, keys, notes)));
        Iterator<List<Line>> commonCosts =
                CommonCosts.of(analysis, List.copyOf(fronts.values()), prefix).iterator();
        List<Line> lines = new ArrayList<>();
        all.forEach((series, some) -> {
            List<Line> common = commonCosts.next();
            List<Line> groups = groups(some, costs);
            if (groups.isEmpty()) {
                notes.add(Note.of(
                        "no-root",
                        "Left out the cases whose forks compiled no root that starts with '" + prefix + "'."));
            } else if (groups.size() > 1 && "top".equals(values.get("tier"))) {
                groups = groups.subList(groups.size() - 1, groups.size());
                notes.add(Note.of(
                        "top-tier", "The costs are those of the highest tier; --param tier=all adds the others."));
            }
            Map<String, List<Trial>> configurations = Objects.requireNonNull(fronts.get(series));
            for (Line group : groups) {
                lines.addAll(new Front(costs, common, group, some.get(0).result())
                        .lines(series.held.isEmpty() ? null : series.held, configurations));
            }
        });
        if (lines.stream().anyMatch(line -> line.is("regime", "frozen"))) {
            notes.add(Note.of(
                    "frozen", "The costs of the regime frozen are those of one pass, and not a fork's totals."));
        }
        if (lines.stream().anyMatch(line -> line.is("time_source", "log"))) {
            notes.add(
                    Note.of("log-times", "JIT times from the log are sums of 1 ms steps; record JFR for exact ones."));
        }
        return lines;
    }

    private static List<Trial> trials(
            Analysis analysis, Map<String, ComparedRun> runs, List<CaseResult> results, Set<Note> notes) {
        Forks forks = new Forks(analysis, runs, results);
        notes.addAll(forks.notes());
        List<Trial> trials = results.stream()
                .filter(result -> !forks.of(result).isEmpty())
                .map(result -> new Trial(result, Objects.requireNonNull(runs.get(result.runId())), forks.of(result)))
                .toList();
        if (trials.size() < results.size()) {
            notes.add(Note.of(
                            "untraced-results",
                            "Left out " + Text.count(results.size() - trials.size(), "benchmark result")
                                    + " without a traced fork.")
                    .with("results", results.size() - trials.size()));
        }
        return trials;
    }

    private static Map<String, List<Line>> costs(Analysis analysis, List<Trial> trials, String prefix) {
        Set<String> forks = trials.stream()
                .flatMap(trial -> trial.forks().stream())
                .map(ComparedRun::id)
                .collect(toSet());
        return analysis.overRuns(
                forks,
                () ->
                        analysis
                                .run(SqlJobs.resource(Tradeoff.class, "fork-costs"), Map.of("prefix", prefix))
                                .lines()
                                .stream()
                                .collect(groupingBy(line -> line.text("run_id"))));
    }

    /** A row of costs for each compiler and tier that some fork used, by rising tier. */
    private static List<Line> groups(List<Trial> trials, Map<String, List<Line>> costs) {
        Map<List<@Nullable Object>, Line> groups = new LinkedHashMap<>();
        trials.stream()
                .flatMap(trial -> trial.forks().stream())
                .flatMap(fork -> costs.getOrDefault(fork.id(), List.of()).stream())
                .forEach(cost -> groups.putIfAbsent(Front.groupOf(cost), cost));
        return groups.values().stream()
                .sorted(Comparator.comparingLong(cost -> cost.has("tier") ? cost.integer("tier") : -1))
                .toList();
    }
}
