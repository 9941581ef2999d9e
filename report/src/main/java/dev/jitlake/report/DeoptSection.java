package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Headline;
import dev.jitlake.report.html.Bars;
import dev.jitlake.report.html.Html;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The methods that are caught in a loop of deoptimization, with the sites of their traps. */
final class DeoptSection {
    private static final String JOB = "deopt-loops";

    /** The rows of one method in one run, the commonest trap first. */
    private record Loop(List<Line> traps) {
        Line first() {
            return traps.get(0);
        }

        boolean isStorm() {
            return first().is("loop", "storm");
        }

        /** Its code was thrown away because an assumption failed, with no trap. */
        boolean isInvalidated() {
            return first().is("loop", "invalidated");
        }

        /** How often it went round. */
        long turns() {
            return isStorm() ? Facts.sum(traps, "n") : first().integer("discards");
        }

        /** The column of the method to tell of. Code older than the recording has no name. */
        String subject() {
            return first().has("method") ? "method" : "trap_method";
        }

        String title() {
            return Html.brief(first().get(subject()))
                    + (isStorm() ? " trapped " : " lost its code ")
                    + count(turns(), "time");
        }
    }

    private DeoptSection() {}

    static Optional<Section> of(Facts facts) {
        if (!facts.hasRuntime("hotspot")) {
            return Optional.empty();
        }
        Result traps = facts.job(JOB);
        List<Loop> loops = traps.lines().stream()
                .filter(trap -> !trap.is("regime", "forced"))
                .collect(groupingBy(
                        trap -> Stream.of("run_id", "method", "signature", "loop", "tier")
                                .map(trap::get)
                                .toList(),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .map(Loop::new)
                .sorted(Comparator.comparingLong(Loop::turns).reversed())
                .toList();
        List<Note> notes = new ArrayList<>(Facts.notesOf(traps));
        List<Figure> figures = loops.stream().map(loop -> figure(facts, loop)).toList();
        return Optional.of(new Section(
                        JOB,
                        "Deopt loops",
                        "Loops of deoptimization",
                        "A method's code was thrown away again and again, or one site kept trapping in code that stayed.",
                        List.of(),
                        Figure.first(Programs.SHOWN, figures, JOB, notes),
                        List.of(JobTable.of(facts, JOB)),
                        notes)
                .offering(loops.stream().findFirst().map(loop -> offer(facts, loop))));
    }

    private static KeyFinding offer(Facts facts, Loop loop) {
        Line first = loop.first();
        // A loop often traps at a new line each time, so the method with the most traps is named with all its lines.
        Optional<List<Line>> worst = loop.traps.stream()
                .filter(trap -> trap.has("trap_method"))
                .collect(groupingBy(trap -> trap.text("trap_method"), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .max(Comparator.comparingLong(own -> Facts.sum(own, "n")));
        String reasons = loop.traps.stream()
                .filter(trap -> trap.has("reason"))
                .map(trap -> "“" + trap.text("reason") + "”")
                .distinct()
                .collect(joining(", "));
        Headline headline = new Headline(
                loop.title()
                        + worst.map(own -> (loop.isStorm() ? ", most in " : ", trapping most in ")
                                        + SourceLine.of(own, "trap_method"))
                                .orElse(""),
                Programs.titleOf(first),
                (loop.isStorm()
                                ? "The code stays, so each trap pays for a way through the interpreter."
                                : "Each time it goes back to slower code and is compiled again.")
                        + (loop.isInvalidated()
                                ? " An assumption failed, as when a class is loaded or a call site's target set."
                                : "")
                        + (reasons.isEmpty() ? "" : " The traps are for " + reasons + "."),
                first.has(loop.subject()) ? facts.explain(first.text(loop.subject())) : facts.command(JOB));
        return new KeyFinding(
                Kind.DEOPT_LOOP, true, headline, facts.link(first, loop.subject(), Map.of()), figure(facts, loop));
    }

    /** A trace may show the discards without their traps. */
    private static Figure figure(Facts facts, Loop loop) {
        Bars bars = Rankings.bars(facts, loop.traps, "trap_method", "reason", "n", n -> count(Math.round(n), "trap"));
        if (bars.isEmpty()) {
            bars.add(
                    loop.isInvalidated() ? "Failed dependencies" : "Traps at unknown sites",
                    count(loop.turns()),
                    "",
                    (double) loop.turns());
        }
        int rest = loop.traps.size() - Figure.BARS;
        return new Figure(
                loop.isInvalidated() ? "Code thrown away" : "Traps by site",
                loop.title() + "; " + Programs.titleOf(loop.first()),
                bars.html(),
                rest > 0 ? count(rest, "more site") + " in the table." : "",
                facts.command(JOB));
    }
}
