package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static dev.jitlake.report.Facts.sum;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.compare.LabelValues;
import dev.jitlake.jobs.output.OutputFile;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the selected runs of a lake show.
 *
 * @param summary one sentence on what was studied
 * @param notes what was left out or pooled
 * @param html the whole report as one page of under 5 MB that loads nothing
 */
public record Report(String summary, List<Finding> findings, List<Note> notes, String html) {
    private static final List<String> TABLES = List.of(
            "overview",
            "size-vs-time",
            "inline-rate-by-size",
            "inline-rate-by-root-size",
            "inline-reasons",
            "costliest-compilations",
            "costliest-callees",
            "deopts",
            "phases");

    /** The sections that follow the findings, each if the lake has something for it. Their facts are those of the {@link Scope}. */
    private static final List<Function<Facts, Optional<Section>>> SECTIONS = List.of(
            facts -> SweepSection.of(facts.whole()),
            facts -> TradeoffSection.of(facts.whole()),
            facts -> BenchmarkSection.of(facts.whole()),
            facts -> MarginalSection.of(facts.whole()),
            CostSection::of,
            ModelsSection::of,
            HotSection::of,
            OpenJ9Section::of);

    private static final int VERSIONS_SHOWN = 12;

    /** The sentences on one runtime, configuration, compiler, tier and regime. */
    public record Finding(String subject, String scope, List<Statement> statements) {}

    /** A sentence or two on one topic, safe for a terminal. */
    public record Statement(String topic, String text) {
        /** The text for a reader who sees the topic beside it. */
        public String afterTopic() {
            return text.startsWith(topic + ": ") ? text.substring(topic.length() + 2) : text;
        }
    }

    public static Report of(Analysis analysis) {
        return of(analysis, Map.of());
    }

    /**
     * A report that opens with a comparison.
     *
     * @param sides {@code base} and {@code head} as the job {@code diff} takes them, or empty for none
     */
    public static Report of(Analysis analysis, Map<String, String> sides) {
        Facts whole = new Facts(analysis);
        // The page's commands must still give its numbers when later nights have come.
        Map<String, String> comparison = LabelValues.resolved(sides, analysis);
        String label = LabelValues.followedBy(sides.getOrDefault("head", "")).orElse(LabelValues.DATE);
        List<Section> leading = Stream.concat(
                        ComparisonSection.of(whole, comparison).stream(), TrendSection.of(whole, label).stream())
                .toList();
        Scope scope = Scope.of(whole, comparison);
        Facts facts = scope.facts();
        List<Section> sections = Stream.concat(
                        comparison.isEmpty() ? ComparisonSection.ofPair(whole).stream() : Stream.empty(),
                        SECTIONS.stream().flatMap(section -> section.apply(facts).stream()))
                .toList();
        List<Finding> findings = facts.groups().stream()
                .map(group -> Findings.of(facts, group))
                .filter(finding -> !finding.statements().isEmpty())
                .toList();
        String summary = summary(whole);
        List<Note> notes = Stream.concat(scope.notes().stream(), notes(facts, findings).stream())
                .toList();
        Page page = new Page();
        page.put("summary", summary);
        page.put("commit", analysis.version());
        page.put("minSample", Findings.MIN_SAMPLE);
        page.put("hasNotes", !notes.isEmpty());
        page.texts("selectors", "selector", "chosen", analysis.selection().selectors());
        page.texts("versions", "version", "version", versions(whole));
        page.texts("notes", "note", "note", Note.texts(notes));
        page.findings(findings);
        page.sections("leading", leading);
        page.sections("sections", sections);
        page.figures("time", FitCharts.of(facts, true));
        page.figures("code", FitCharts.of(facts, false));
        page.figures("calleeSize", DecisionCharts.rateByCalleeSize(facts));
        page.figures("rootSize", DecisionCharts.rateByRootSize(facts));
        page.figures("refusals", DecisionCharts.refusals(facts));
        page.tables(TABLES.stream().map(job -> JobTable.of(facts, job)).toList());
        return new Report(
                summary,
                around(leading, findings, sections, Section::findings),
                around(leading, notes, sections, Section::notes),
                page.html(analysis, whole.links()));
    }

    /** The report's own items among those of its sections, in the order of the page. */
    private static <T> List<T> around(
            List<Section> before, List<T> own, List<Section> after, Function<Section, List<T>> items) {
        return Stream.of(
                        before.stream().map(items),
                        Stream.of(own),
                        after.stream().map(items))
                .flatMap(lists -> lists.flatMap(List::stream))
                .distinct()
                .toList();
    }

    public void write(Path file) {
        OutputFile.write(file, draft -> Files.writeString(draft, html));
    }

    /** Names only what is there: a trace that tells no decisions does not tell that there were none. */
    private static String summary(Facts facts) {
        List<Line> overview = facts.job("overview").lines();
        Line holdings = facts.holdings();
        List<String> parts = Stream.of(
                        some(sum(overview, "compilations"), "compilation", ""),
                        some(
                                overview.stream().mapToLong(Facts::decisions).sum(),
                                "inline decision",
                                " on direct calls"),
                        some(holdings.integer("cases"), "benchmark case", ""),
                        some(holdings.integer("trials"), "inline trial", ""))
                .flatMap(Optional::stream)
                .toList();
        if (parts.isEmpty()) {
            return count(holdings.integer("runs"), "run") + ", with no compilation that the statistics can use.";
        }
        int last = parts.size() - 1;
        return count(sum(facts.corpus().lines(), "runs"), "run")
                + parts.stream().limit(last).map(part -> ", " + part).collect(joining())
                + " and " + parts.get(last) + ".";
    }

    private static Optional<String> some(long count, String noun, String rest) {
        return count == 0 ? Optional.empty() : Optional.of(count(count, noun) + rest);
    }

    private static List<Note> notes(Facts facts, List<Finding> findings) {
        List<Note> notes = new ArrayList<>(Stream.of("overview", "size-vs-time")
                .flatMap(job -> facts.job(job).notes().stream())
                .distinct()
                .toList());
        if (findings.isEmpty() && !facts.groups().isEmpty()) {
            notes.add(Note.of(
                    "too-few",
                    "No group has the " + Findings.MIN_SAMPLE + " observations that a finding needs; see the tables."));
        }
        return List.copyOf(notes);
    }

    private static List<String> versions(Facts facts) {
        List<Line> corpus = facts.corpus().lines();
        List<String> versions = new ArrayList<>();
        for (Line line : corpus.subList(0, Math.min(corpus.size(), VERSIONS_SHOWN))) {
            String kind = Stream.of("runtime", "runtime_version", "instrumentation")
                    .filter(line::has)
                    .map(line::text)
                    .collect(joining(" "));
            versions.add(
                    Text.visible((kind.isEmpty() ? "unknown runtime" : kind) + " × " + count(line.integer("runs"))));
        }
        if (corpus.size() > VERSIONS_SHOWN) {
            versions.add("and " + (corpus.size() - VERSIONS_SHOWN) + " more");
        }
        return versions;
    }
}
