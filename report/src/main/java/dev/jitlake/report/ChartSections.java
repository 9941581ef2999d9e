package dev.jitlake.report;

import dev.jitlake.report.KeyFinding.Kind;
import dev.jitlake.report.Report.Finding;
import dev.jitlake.report.Report.Headline;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What any lake of compilations has: sentences on each group, a chart of it for each question, and the jobs' tables. */
final class ChartSections {
    private final Facts facts;
    private final List<Finding> findings;

    private ChartSections(Facts facts) {
        this.facts = facts;
        this.findings = facts.groups().stream()
                .map(group -> Findings.of(facts, group))
                .filter(finding -> !finding.statements().isEmpty())
                .toList();
    }

    static List<Section> of(Facts facts) {
        ChartSections all = new ChartSections(facts);
        return List.of(all.groups(), all.refusals(), all.calleeSize(), all.rootSize(), all.time(), all.code());
    }

    static Section tables(Facts facts) {
        List<JobTable> tables = Stream.of(
                        "overview",
                        "size-vs-time",
                        "inline-rate-by-size",
                        "inline-rate-by-root-size",
                        "inline-reasons",
                        "costliest-compilations",
                        "costliest-callees",
                        "deopts",
                        "phases")
                .map(job -> job.startsWith("costliest-") ? JobTable.ranking(facts, job) : JobTable.of(facts, job))
                .toList();
        return new Section(
                "tables",
                "Tables",
                "Tables",
                "A heading sorts all rows within their groups, and the groups by their first rows. An empty cell is"
                        + " unknown. The command under a table prints all its rows with all their digits.",
                List.of(),
                List.of(),
                tables,
                List.of());
    }

    private Section groups() {
        return new Section(
                "findings",
                "Compilers",
                "Each compiler and tier",
                "Compilers, tiers and regimes are never pooled. A compilation is forced if a bulk driver asked for it,"
                        + " frozen if it was repeated in a warmed VM that was held still, and natural if the runtime"
                        + " chose it. Rates leave out calls without a direct target.",
                findings,
                List.of(),
                List.of(),
                List.of());
    }

    private Section refusals() {
        List<Figure> figures = DecisionCharts.refusals(facts);
        String intro = "The runtime's own words, with the flag behind each reason.";
        return charts("refusals", "Refusals", "Why calls were refused", intro, figures, "inline-reasons")
                .offering(offer(Kind.REFUSALS, figures, Findings.REFUSALS, "policy-tree"));
    }

    private Section calleeSize() {
        List<Figure> figures = DecisionCharts.rateByCalleeSize(facts);
        String intro = "The share of direct calls that were inlined. Dashed lines mark HotSpot's size limits in these"
                + " runs, at their defaults where a trace does not name them. A pale bar rests on fewer than "
                + Findings.MIN_SAMPLE + " calls.";
        return charts("callee-size", "Callee size", "Inline rate by callee size", intro, figures, "inline-rate-by-size")
                .offering(offer(Kind.INLINE_RATE, figures, Findings.INLINING, "inline-reasons"));
    }

    private Section rootSize() {
        return charts(
                "root-size",
                "Root size",
                "Inline rate as the root grows",
                "The share of direct calls that were inlined, against the size of the method as the inliner saw it: the"
                        + " root plus all that it had inlined before the call.",
                DecisionCharts.rateByRootSize(facts),
                "inline-rate-by-root-size");
    }

    private Section time() {
        List<Figure> figures = FitCharts.of(facts, true);
        String intro = "Both axes are logarithmic, and a stronger colour means more compilations. Rings mark the"
                + " costliest compilation and those furthest above the line, and open their trees. The line is the"
                + " least-squares fit: at a slope of 1, time grows in proportion to size. Times from a log, in 1 ms"
                + " steps, are too coarse to draw.";
        return charts("time", "JIT time", "JIT time against size", intro, figures, "size-vs-time")
                .offering(offer(Kind.JIT_TIME, figures, Findings.JIT_TIME, "costliest-compilations"));
    }

    private Section code() {
        List<Figure> figures = FitCharts.of(facts, false);
        String intro = "Machine code against the bytecode that went into it, on logarithmic axes. JFR measures code"
                + " differently from the log, so the two never share a chart.";
        return charts("code", "Code size", "Code size against size", intro, figures, "size-vs-time")
                .offering(offer(Kind.CODE_SIZE, figures, Findings.CODE_SIZE, "costliest-callees"));
    }

    private Section charts(String id, String label, String title, String intro, List<Figure> figures, String job) {
        return new Section(
                id,
                label,
                title,
                intro,
                List.of(),
                figures,
                List.of(),
                figures.isEmpty() ? List.of() : facts.job(job).notes());
    }

    /** The first group that has a chart and a statement on a topic. The statement's first sentence is the title. */
    private Optional<KeyFinding> offer(Kind kind, List<Figure> figures, String topic, String nextJob) {
        for (Group group : facts.groups()) {
            Optional<Figure> figure = figures.stream()
                    .filter(one -> one.title().equals(group.title()))
                    .findFirst();
            Optional<String[]> sentences = findings.stream()
                    .filter(finding -> finding.subject().equals(group.title()))
                    .flatMap(finding -> finding.statements().stream())
                    .filter(statement -> statement.topic().equals(topic))
                    .map(statement -> statement.text().split("\\.( |$)", 2))
                    .findFirst();
            if (figure.isPresent() && sentences.isPresent()) {
                Headline headline = new Headline(
                        sentences.get()[0], group.title(), sentences.get()[1], facts.command(nextJob));
                return Optional.of(new KeyFinding(kind, group.isTopTier(), headline, figure.get()));
            }
        }
        return Optional.empty();
    }
}
