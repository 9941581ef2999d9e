package dev.jitlake.jobs.cost;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.Parameter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job {@code cost-model}. */
public final class CostModel {
    private static final List<String> COLUMNS = Stream.concat(
                    Series.KEY.stream(),
                    Stream.of("model", "n", "r2", "r2_linear", "term", "coefficient", "std_error", "note"))
            .toList();

    public static final Job JOB = new Job(
                    "cost-model",
                    "What do a root's size, its inlined size and its counts of decisions cost in JIT time and in code?",
                    """
                One row per `measure`, `model` and `term`, over the `n` compilations, OSR included, whose inlined size is \
                known. If it is known only where nothing was inlined, the baseline alone is fitted, to all compilations.

                | `model` | Is |
                |---|---|
                | `root` | The baseline: least squares of ln(measure) on the logarithm of the root's size. |
                | `sizes` | The same with the inlined size. |
                | `full` | The same with the numbers of inlines, refusals and intrinsics, and whether the compilation is OSR or of a constructor. |
                | `additive` | A price in bytes or nanoseconds for each byte and each decision, none of them negative. Each \
                compilation's error is weighted by 1 / (20 + its root and inlined bytes). `what-if` uses this one. |
                | `built-in` | RyuJIT's own estimate, not refitted: 60 + 3 × IL µs, plus 2 × IL − 14 for each inline, and \
                13.12 + 2.28 × IL bytes. A trace lacks its size estimates for the inlines, so that one is for the root alone. |

                `r2` scores ln(measure), and `r2_linear` the measure itself. Both are on held-out classes: five folds, with a \
                nested class in the fold of its outer class. `coefficient` is fitted to all rows. `std_error` is clustered by \
                class, so that recompilations and repeated runs do not shrink it. A term that is unknown, does not vary or \
                follows from the others has no row. Where there is no number, `note` says why.""",
                    List.of(Parameter.INCLUDE, Parameter.EXCLUDE, Parameter.REGIME, Parameter.CONFIGURATIONS),
                    CostModel::answer)
            .showing("model+term+n, coefficient+std_error, r2, note, r2_linear", "measure");

    private CostModel() {}

    private static Result answer(Analysis analysis, Map<String, Object> values) {
        List<Line> lines = new ArrayList<>();
        List<Note> notes = Tallies.perGroup(analysis, JobSettings.of(values), series -> addModels(lines, series));
        return new Result(COLUMNS, lines, notes).withoutEmpty("configuration");
    }

    private static void addModels(List<Line> lines, Series series) {
        String obstacle = series.obstacle();
        if (obstacle != null) {
            lines.add(line(series, null, series.n(), null, null, null, null, null, obstacle));
            return;
        }
        addModel(lines, series, "root", sum -> Fit.of(sum, List.of(Term.INTERCEPT, Term.ROOT)));
        if (series.hasTree()) {
            addModel(lines, series, "sizes", sum -> Fit.of(sum, List.of(Term.INTERCEPT, Term.ROOT, Term.INLINED)));
            addModel(lines, series, "full", sum -> Fit.of(sum, series.terms()));
            addModel(lines, series, "additive", sum -> Fit.nonNegative(sum, series.terms()));
        }
        Double builtIn = rounded(series.estimateR2(Form.LOG));
        if (builtIn != null && (series.hasTree() || series.key().is("measure", "code_bytes"))) {
            Double linear = rounded(series.estimateR2(Form.LINEAR));
            lines.add(line(series, "built-in", series.n(), builtIn, linear, null, null, null, series.caveat()));
        }
    }

    private static void addModel(List<Line> lines, Series series, String model, Function<Sums, Fit> solver) {
        boolean isLog = !model.equals("additive");
        Form form = isLog ? Form.LOG : Form.RELATIVE;
        Fit fit = solver.apply(series.total(form));
        Double r2 = null;
        double[] errors = null;
        String note = "Too few classes for a held-out score or an error.";
        if (series.hasClasses()) {
            r2 = rounded(series.heldOutR2(form, isLog ? Form.LOG : Form.LINEAR, solver));
            errors = fit.standardErrors(series.buckets(form));
            note = r2 == null ? "The measure does not vary." : series.caveat();
        }
        for (Term term : fit.terms()) {
            lines.add(line(
                    series,
                    model,
                    series.n(),
                    isLog ? r2 : null,
                    isLog ? null : r2,
                    isLog ? term.logName : term.linearName,
                    rounded(fit.coefficient(term)),
                    errors == null ? null : rounded(errors[term.ordinal()]),
                    note));
        }
    }

    private static Line line(Series series, @Nullable Object... cells) {
        List<@Nullable Object> values = new ArrayList<>(series.key().values());
        values.addAll(Arrays.asList(cells));
        return new Line(COLUMNS, values);
    }

    /** The order of the rows, and so the last bits of their sums, may differ from one run to the next. */
    private static @Nullable Double rounded(double number) {
        return Double.isFinite(number) ? new BigDecimal(number, new MathContext(6)).doubleValue() : null;
    }
}
