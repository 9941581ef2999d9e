package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Headline;
import dev.jitlake.report.html.Bars;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The virtual calls that meet too many types to be inlined. */
final class ReceiverSection {
    private static final String JOB = "receivers";

    /** One type in the job's column {@code receivers}. */
    private static final Pattern RECEIVER = Pattern.compile("(.+?) ([<>]?([0-9]+)%)(, |$)");

    private ReceiverSection() {}

    static Optional<Section> of(Facts facts) {
        if (!facts.has("receivers")) {
            return Optional.empty();
        }
        Result calls = facts.job(JOB, JobTable.RANKS);
        List<List<Line>> programs = Programs.heaviest(
                calls.lines().stream()
                        .filter(call -> call.is("morphism", "megamorphic"))
                        .sorted(Programs.heaviestFirst("samples", "site_count")),
                "samples",
                "site_count");
        return Optional.of(new Section(
                        JOB,
                        "Receivers",
                        "Virtual calls and their receivers",
                        "A call that meets more than two types is megamorphic. The JIT can then inline only behind a"
                                + " guard for a type that dominates.",
                        List.of(),
                        programs.stream()
                                .flatMap(own -> Stream.concat(
                                        ranking(facts, own).stream(), Stream.of(types(facts, own.get(0)))))
                                .toList(),
                        List.of(JobTable.ranking(facts, JOB)),
                        Facts.notesOf(calls))
                .offering(programs.stream().findFirst().map(own -> offer(facts, own.get(0)))));
    }

    private static KeyFinding offer(Facts facts, Line call) {
        String called = call.has("called") ? "The call of " + call.text("called") : "A call";
        String dispatch = call.has("dispatch") ? "The JIT's choice: " + call.text("dispatch") + ". " : "";
        String cast = call.find("may_be_cast") instanceof Boolean may && may ? "It may be a cast, not a call. " : "";
        String samples = call.has("samples") ? count(call.integer("samples"), "CPU sample") + " at and inside it." : "";
        Headline headline = new Headline(
                called + " in " + SourceLine.of(call, "caller") + " is megamorphic",
                Programs.titleOf(call),
                (dispatch + cast + "Receivers: " + call.text("receivers") + ". " + samples).strip(),
                facts.explain(call.text("caller")));
        return new KeyFinding(
                Kind.MEGAMORPHIC, true, headline, facts.link(call, "caller", Map.of()), types(facts, call));
    }

    private static Figure types(Facts facts, Line call) {
        Bars bars = Bars.ofShares();
        RECEIVER.matcher(call.text("receivers"))
                .results()
                .forEach(type -> bars.add(type.group(1), type.group(2), "", Integer.parseInt(type.group(3)) / 100.0));
        return new Figure(
                "Receivers"
                        + (call.has("site_count") ? " of " + count(call.integer("site_count"), "profiled call") : ""),
                SourceLine.of(call, "caller"),
                bars.html(),
                call.is("compiler", "c2") ? "C2's profile names the first two types that it met." : "",
                facts.command(JOB));
    }

    private static Optional<Figure> ranking(Facts facts, List<Line> calls) {
        boolean isSampled = calls.get(0).has("samples");
        Bars bars = Rankings.bars(
                facts, calls, "caller", "called", isSampled ? "samples" : "site_count", n -> count(Math.round(n)));
        return bars.isEmpty()
                ? Optional.empty()
                : Optional.of(new Figure(
                        "Megamorphic calls",
                        Programs.titleOf(calls.get(0)),
                        bars.html(),
                        isSampled ? "By the CPU samples at and inside each." : "By their profiled count.",
                        facts.command(JOB)));
    }
}
