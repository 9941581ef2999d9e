package dev.jitlake.jobs.benchmark;

import static java.util.stream.Collectors.groupingBy;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.compare.Sides;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The job {@code benchmark-diff}. */
public final class BenchmarkDiff {
    private static final List<String> COLUMNS = List.of(
            "held",
            "benchmark",
            "params",
            "verdict",
            "ratio",
            "ratio_low",
            "ratio_high",
            "base_mean",
            "head_mean",
            "unit",
            "basis",
            "base_n",
            "head_n",
            "allocation_verdict",
            "base_bytes_per_op",
            "head_bytes_per_op",
            "allocation_low",
            "allocation_high",
            "mode",
            "job",
            "warnings");
    private static final String WITHIN_NOISE = "within noise";

    /** JMH spreads its own few allocations over the operations, so code that allocates nothing never shows 0. */
    private static final double LEAST_BYTES = 0.5;

    public static final Job JOB = new Job(
                    "benchmark-diff",
                    "Which benchmarks became faster or slower, or allocate more or less, beyond their noise?",
                    """
                One row per case. `ratio` is head / base in `unit`, so above 1 is slower for a time and faster for a throughput; \
                `verdict` says which, or `within noise` if the interval holds 1. `basis` is what the interval rests on: `forks`, \
                or, where a side has one process, its `iterations` or its printed `error`. [Experiments](experiments.md#speed-against-cost) \
                defines every column.""",
                    List.of(
                            Parameter.BASE,
                            Parameter.HEAD,
                            Parameter.BY,
                            Parameter.CONFIGURATIONS,
                            CaseResult.MATCH,
                            new Parameter("confidence", "number", "0.95", "The level of the intervals.")),
                    BenchmarkDiff::answer)
            .showing(
                    "benchmark+params+verdict+ratio+base_n+head_n, ratio_low+ratio_high, allocation_verdict, base_mean+head_mean",
                    "mode job unit basis");

    private BenchmarkDiff() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        double confidence = ((Number) Objects.requireNonNull(values.get("confidence"))).doubleValue();
        if (confidence < 0.5 || confidence > 0.9999) {
            throw new UsageException("confidence must lie between 0.5 and 0.9999, not " + confidence);
        }
        Sides sides = Sides.ofResults(ComparedRun.allOf(analysis), values);
        Map<String, List<CaseResult>> byRun =
                CaseResult.allOf(analysis, values).stream().collect(groupingBy(CaseResult::runId));
        List<Line> lines = new ArrayList<>();
        Set<Note> ofSides = new LinkedHashSet<>(sides.notes());
        for (Sides.Cell cell : sides.cells()) {
            List<CaseResult> base = resultsOf(cell.runs().getOrDefault(0, List.of()), byRun, ofSides);
            List<CaseResult> head = resultsOf(cell.runs().getOrDefault(1, List.of()), byRun, ofSides);
            for (Pair pair : Pair.allOf(base, head)) {
                lines.add(line(sides.describe(cell.values()), pair, confidence));
            }
        }
        List<Note> notes = new ArrayList<>(notes(lines));
        notes.addAll(ofSides);
        return Cells.table(COLUMNS, lines, notes);
    }

    /** The results of a side. One that two runs share, as a merged file and its part do, would pass for two processes. */
    private static List<CaseResult> resultsOf(
            List<ComparedRun> runs, Map<String, List<CaseResult>> byRun, Set<Note> notes) {
        Map<CaseResult.Figures, String> firstRuns = new HashMap<>();
        Map<CaseKey, List<ComparedRun>> repeats = new TreeMap<>(CaseKey.ORDER);
        List<CaseResult> results = new ArrayList<>();
        for (ComparedRun run : runs) {
            for (CaseResult result : byRun.getOrDefault(run.id(), List.of())) {
                CaseResult.Figures figures = result.figures();
                if (figures == null
                        || firstRuns.computeIfAbsent(figures, key -> run.id()).equals(run.id())) {
                    results.add(result);
                    repeats.computeIfAbsent(result.key(), key -> new ArrayList<>())
                            .add(run);
                } else {
                    notes.add(Note.of(
                            "counted-once",
                            "A result that several runs of one side hold, with the same figures, counts once."));
                }
            }
        }
        repeats.values().stream()
                .flatMap(alike -> Configurations.varying(alike, ComparedRun::namingLabels).stream())
                .forEach(key -> notes.add(Sides.takenAsRepeats(key)));
        return results;
    }

    private static Line line(String held, Pair pair, double confidence) {
        List<CaseResult> all = pair.all();
        CaseResult reference =
                all.stream().filter(CaseResult::isMeasured).findFirst().orElse(all.get(0));
        Cells cells = new Cells(COLUMNS);
        cells.set("held", held.isEmpty() ? null : held);
        cells.setCase(reference);
        cells.set("job", pair.jobs());
        cells.set("warnings", pair.warnings());
        Estimate base = score(cells, "base", pair.base(), reference);
        Estimate head = score(cells, "head", pair.head(), reference);
        if (base == null || head == null) {
            cells.set(
                    "verdict", pair.head().isEmpty() ? "base only" : pair.base().isEmpty() ? "head only" : "no result");
        } else {
            setSpeed(cells, base, head, confidence, reference.row().isTrue("higher_is_better"));
        }
        Estimate baseBytes = allocation(cells, "base", pair.base());
        Estimate headBytes = allocation(cells, "head", pair.head());
        if (baseBytes != null && headBytes != null) {
            setAllocation(cells, Change.of(baseBytes, headBytes, confidence));
        }
        return cells.line();
    }

    private static @Nullable Estimate score(Cells cells, String side, List<CaseResult> results, CaseResult reference) {
        List<Estimate> forks = results.stream()
                .filter(CaseResult::isMeasured)
                .flatMap(result -> result.scores(reference).stream())
                .toList();
        if (forks.isEmpty()) {
            return null;
        }
        Estimate score = Estimate.over(forks);
        cells.set(side + "_mean", score.mean());
        cells.set(side + "_n", score.n());
        return score;
    }

    private static @Nullable Estimate allocation(Cells cells, String side, List<CaseResult> results) {
        List<Estimate> forks = results.stream()
                .flatMap(result -> result.allocations().stream())
                .toList();
        if (forks.isEmpty()) {
            return null;
        }
        Estimate bytes = Estimate.over(forks);
        cells.set(side + "_bytes_per_op", bytes.mean());
        return bytes;
    }

    private static void setSpeed(Cells cells, Estimate base, Estimate head, double confidence, boolean higherIsBetter) {
        // BenchmarkDotNet gives 0 ns for what it cannot tell from an empty method, and 0 has no logarithm.
        boolean isPositive = base.mean() > 0 && head.mean() > 0;
        Change change = isPositive
                ? Change.of(base.logarithm(), head.logarithm(), confidence)
                : Change.of(base, head, confidence);
        cells.set("ratio", base.mean() > 0 ? head.mean() / base.mean() : null);
        if (!change.hasInterval()) {
            cells.set("verdict", "no interval");
            return;
        }
        if (isPositive) {
            cells.set("ratio_low", Math.exp(change.low()));
            cells.set("ratio_high", Math.exp(change.high()));
        }
        cells.set("basis", change.basis().name().toLowerCase(Locale.ROOT));
        String direction = (change.difference() > 0) == higherIsBetter ? "faster" : "slower";
        cells.set("verdict", change.isWithinNoise() ? WITHIN_NOISE : direction);
    }

    private static void setAllocation(Cells cells, Change change) {
        if (change.hasInterval()) {
            cells.set("allocation_low", change.low());
            cells.set("allocation_high", change.high());
        }
        String verdict = change.difference() > 0 ? "more" : "less";
        if (change.isWithinNoise() || Math.abs(change.difference()) < LEAST_BYTES) {
            verdict = WITHIN_NOISE;
        } else if (!change.hasInterval()) {
            verdict += " (no interval)";
        }
        cells.set("allocation_verdict", verdict);
    }

    private static List<Note> notes(List<Line> lines) {
        if (lines.isEmpty()) {
            return List.of(
                    Note.of(
                            Note.NO_ROWS,
                            "Neither side has benchmark results. Ingest BenchmarkDotNet's or JMH's, with a label for each side."));
        }
        List<Note> notes = new ArrayList<>();
        long ofOneProcess = lines.stream()
                .filter(line -> line.has("basis") && !line.is("basis", "forks"))
                .count();
        if (ofOneProcess > 0) {
            notes.add(Note.of(
                            "one-process",
                            "In " + Text.count(ofOneProcess, "case")
                                    + " a side has one process, or only a summary, so the"
                                    + " interval misses the noise between processes and may be too narrow. Run several forks or launches.")
                    .with("cases", ofOneProcess));
        }
        if (lines.stream().noneMatch(line -> line.has("base_mean") && line.has("head_mean"))) {
            notes.add(Note.of(
                    "no-common-case",
                    "No case has a result on both sides. They must agree in name, mode and parameters, and in the"
                            + " job if a side has several."));
        }
        return notes;
    }
}
