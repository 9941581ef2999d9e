package dev.jitlake.jobs.learn;

import static java.util.Objects.requireNonNull;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The job {@code policy-tree}. */
public final class PolicyTree {
    private static final String TOP = "top";
    private static final int MAX_DEPTH = 8;
    private static final int LEAST_DECISIONS = 50;

    private static final List<String> KEY =
            List.of("runtime", "configuration", "compiler", "tier", "tier_name", "regime", "setting");
    private static final List<String> COLUMNS = Stream.concat(
                    KEY.stream(),
                    Stream.of(
                            "rule", "decision", "n", "inline_rate", "accuracy", "baseline_accuracy", "n_total", "note"))
            .toList();

    public static final Job JOB = new Job(
                    "policy-tree",
                    "Which few rules describe what the inliner really does?",
                    """
                One row per leaf of a shallow decision tree, with a tree for each group, configuration and `setting` of its inlining \
                limits. A `rule` holds for `n` of the tree's `n_total` decisions, and `inline_rate` of those were inlined. \
                `accuracy` is the whole tree's, held out in five folds by the root's class, and `baseline_accuracy` is that \
                of always giving the commoner decision. The decisions are those that count in a rate and have a callee size. \
                The inputs are columns of `studied_sites`; the reason is not among them. [Inlining](inlining.md) has the method.""",
                    List.of(
                            new Parameter(
                                    "depth",
                                    "count",
                                    "3",
                                    "The most conditions on the way to a leaf, from 1 to " + MAX_DEPTH + "."),
                            new Parameter(
                                    Samples.PARAMETER,
                                    "count",
                                    "20000",
                                    "About how many decisions to take for one tree, by their ids."),
                            new Parameter(
                                    TOP,
                                    "count",
                                    "5",
                                    "Settings for each group, those with the most decisions first; 0 gives all."),
                            Parameter.INCLUDE,
                            Parameter.EXCLUDE,
                            Parameter.REGIME,
                            Parameter.CONFIGURATIONS),
                    PolicyTree::answer)
            .showing("rule+decision+n, inline_rate, note", "setting accuracy baseline_accuracy n_total");

    private PolicyTree() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        long depth = ((Number) requireNonNull(values.get("depth"))).longValue();
        if (depth < 1 || depth > MAX_DEPTH) {
            throw new UsageException("depth must be from 1 to " + MAX_DEPTH + ", not " + depth);
        }
        long top = ((Number) requireNonNull(values.get(TOP))).longValue();
        Map<String, String> parameters = new HashMap<>(JobSettings.of(values).asParameters());
        parameters.put(Samples.PARAMETER, Samples.checkedSize(values));
        parameters.put(TOP, Long.toString(top));
        Result decisions = analysis.stream(SqlJobs.resource(PolicyTree.class, "decisions"), parameters);
        List<Line> lines = new ArrayList<>();
        LongSummaryStatistics settings = new LongSummaryStatistics();
        List<Note> notes = new ArrayList<>(Samples.forEach(decisions, KEY, sample -> {
            settings.accept(sample.get(0).integer("settings"));
            addTree(lines, sample, (int) depth);
        }));
        if (top > 0 && settings.getMax() > top) {
            notes.add(Note.of(
                            "more-settings",
                            "A group has up to " + settings.getMax() + " settings, of which the " + top
                                    + " with the most decisions got a tree. Choose with --where, or take all with --param top=0.")
                    .with("settings", settings.getMax()));
        }
        return new Result(COLUMNS, lines, notes).withoutEmpty("configuration");
    }

    private static void addTree(List<Line> lines, List<Line> sample, int depth) {
        Decisions all = Decisions.of(sample);
        Line first = sample.get(0);
        double total = (double) all.count();
        if (total < LEAST_DECISIONS) {
            String note = "A tree needs " + LEAST_DECISIONS + " decisions.";
            lines.add(Samples.line(
                    COLUMNS,
                    first,
                    KEY,
                    null,
                    null,
                    all.count(),
                    all.count(true) / total,
                    null,
                    null,
                    all.count(),
                    note));
            return;
        }
        List<Integer> folds = IntStream.range(0, Folds.COUNT)
                .filter(fold -> all.inFold(fold).count() > 0)
                .boxed()
                .toList();
        double accuracy = Double.NaN;
        double baseline = Double.NaN;
        String note = "The roots are of too few classes for a held-out score.";
        if (folds.size() > 1) {
            accuracy = heldOut(all, folds, depth) / total;
            // Not held out: where the two are about even, each fold would get the decision that is rarer in it.
            baseline = all.rightUnder(List.of(all.majority())) / total;
            note = first.integer("total") > total ? "A sample of the " + first.integer("total") + " decisions." : null;
        }
        for (Rule rule : all.rules(depth)) {
            Decisions leaf = all.under(rule);
            lines.add(Samples.line(
                    COLUMNS,
                    first,
                    KEY,
                    rule.describe(Decisions.INPUTS, leaf.sites()),
                    rule.inlines ? "inlined" : "refused",
                    leaf.count(),
                    leaf.count(true) / (double) leaf.count(),
                    accuracy,
                    baseline,
                    all.count(),
                    note));
        }
    }

    private static long heldOut(Decisions all, List<Integer> folds, int depth) {
        return folds.parallelStream()
                .mapToLong(fold ->
                        all.inFold(fold).rightUnder(all.outsideFold(fold).rules(depth)))
                .sum();
    }
}
