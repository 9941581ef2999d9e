package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static dev.jitlake.jobs.output.Text.percent;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Headline;
import dev.jitlake.report.html.Bars;
import dev.jitlake.report.html.Html;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** In which tier the CPU samples fell, and the hot methods that ran below the top one. */
final class TierSection {
    private static final String FRAMES = "frame-types";
    private static final String METHODS = "hot-tiers";
    private static final String SHARE = "below_top_share";

    /** Every program spends some samples on warming up, spread over many methods. */
    private static final double LEAST_SHARE = 0.1;

    private TierSection() {}

    static Optional<Section> of(Facts facts) {
        if (!facts.has("frame_samples")) {
            return Optional.empty();
        }
        Result frames = facts.job(FRAMES);
        Result methods = facts.job(METHODS, JobTable.RANKS);
        List<List<Line>> programs = Programs.heaviest(wellSampled(methods), "n_cpu");
        List<Figure> figures = new ArrayList<>();
        for (List<Line> own : Programs.heaviest(wellSampled(frames), "n_cpu")) {
            figures.add(frames(facts, own));
            programs.stream()
                    .filter(rows -> Programs.titleOf(rows.get(0)).equals(Programs.titleOf(own.get(0))))
                    .forEach(rows -> figures.add(methods(facts, rows)));
        }
        Optional<KeyFinding> offer = programs.stream()
                .flatMap(own -> own.stream()
                        .filter(row -> row.has("why") && !Integer.valueOf(4).equals(row.get("highest_tier")))
                        .filter(row -> row.number(SHARE) >= LEAST_SHARE)
                        .map(row -> offer(facts, row, own)))
                .findFirst();
        return Optional.of(new Section(
                        "tiers",
                        "Tiers",
                        "Hot code below the top tier",
                        "A sample's tier is inferred from the code that was in use then. A method is among the first"
                                + " findings if it never got to the top tier and has " + percent(LEAST_SHARE)
                                + " of the samples.",
                        List.of(),
                        figures,
                        List.of(JobTable.ranking(facts, METHODS), JobTable.of(facts, FRAMES)),
                        Facts.notesOf(frames, methods))
                .offering(offer));
    }

    private static Stream<Line> wellSampled(Result result) {
        return result.lines().stream().filter(row -> row.integer("n_cpu") >= Findings.MIN_SAMPLE);
    }

    private static KeyFinding offer(Facts facts, Line row, List<Line> program) {
        Headline headline = new Headline(
                Html.brief(row.get("method")) + " spends " + percent(row.number(SHARE))
                        + " of the samples below the top tier",
                scope(row),
                "Why: " + row.text("why") + Programs.parts(row, "failure_reason") + ". Of its samples, "
                        + count(row.integer("interpreted")) + " were interpreted and " + count(row.integer("c1"))
                        + " in C1's code.",
                facts.explain(row.text("method")));
        return new KeyFinding(
                Kind.BELOW_TOP_TIER, true, headline, facts.link(row, "method", Map.of()), methods(facts, program));
    }

    private static String scope(Line row) {
        return Programs.titleOf(row) + ", n = " + count(row.integer("n_cpu"), "sample");
    }

    private static Figure frames(Facts facts, List<Line> rows) {
        Bars bars = Bars.ofShares();
        for (Line row : rows) {
            String tier = row.has("tier") ? ", tier " + row.text("tier") : "";
            String compiler = row.has("compiler") ? " by " + Group.nameOf(row.get("compiler"), "") : "";
            bars.add(
                    row.text("frame_type") + compiler + tier,
                    percent(row.number("cpu_share")),
                    count(row.integer("cpu_samples")),
                    row.number("cpu_share"));
        }
        return new Figure("CPU by frame type", scope(rows.get(0)), bars.html(), "", facts.command(FRAMES));
    }

    private static Figure methods(Facts facts, List<Line> rows) {
        return new Figure(
                "CPU below the top tier",
                scope(rows.get(0)),
                Rankings.bars(facts, rows, "method", "why", SHARE, Text::percent)
                        .html(),
                "Interpreted or in C1's code.",
                facts.command(METHODS));
    }
}
