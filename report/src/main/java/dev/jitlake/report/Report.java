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
import dev.jitlake.report.pages.MethodPages;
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
 * @param headlines the findings of the first screen, at most three, the weightiest first
 * @param findings all the sections' findings, in the order of the page
 * @param notes what was left out or pooled
 * @param html the whole report as one page that loads nothing
 */
public record Report(String summary, List<Headline> headlines, List<Finding> findings, List<Note> notes, String html) {
    /** The sections between what changed and the charts, each if the lake has something for it. Their facts are those of the {@link Scope}. */
    private static final List<Function<Facts, Optional<Section>>> SECTIONS = List.of(
            facts -> TradeoffSection.of(facts.whole()),
            facts -> SweepSection.of(facts.whole()),
            facts -> BenchmarkSection.of(facts.whole()),
            DeoptSection::of,
            ReceiverSection::of,
            AllocationSection::of,
            HotSection::of,
            TierSection::of,
            facts -> MarginalSection.of(facts.whole()));

    /** Those after the charts. */
    private static final List<Function<Facts, Optional<Section>>> STUDIES =
            List.of(CostSection::of, ModelsSection::of, OpenJ9Section::of, CodeCacheSection::of);

    private static final int VERSIONS_SHOWN = 12;

    /**
     * A finding in few words, safe for a terminal.
     *
     * @param scope the runs or the group that it is about
     * @param text may be empty
     * @param command the one to run next
     */
    public record Headline(String title, String scope, String text, String command) {}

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
        try (MethodPages pages = new MethodPages(analysis, MethodPages.ROOM)) {
            return of(analysis, sides, pages);
        }
    }

    private static Report of(Analysis analysis, Map<String, String> sides, MethodPages pages) {
        Facts whole = new Facts(analysis);
        // The page's commands must still give its numbers when later nights have come.
        Map<String, String> comparison = LabelValues.resolved(sides, analysis);
        List<Section> all = new ArrayList<>();
        BenchmarkSection.compared(whole, comparison).ifPresent(all::add);
        ComparisonSection.of(whole, comparison).ifPresent(all::add);
        String label = LabelValues.followedBy(sides.getOrDefault("head", "")).orElse(LabelValues.DATE);
        TrendSection.of(whole, label).ifPresent(all::add);
        Scope scope = Scope.of(whole, comparison);
        Facts facts = scope.facts();
        SECTIONS.forEach(section -> section.apply(facts).ifPresent(all::add));
        if (comparison.isEmpty()) {
            ComparisonSection.ofPair(whole).ifPresent(all::add);
        }
        all.addAll(ChartSections.of(facts));
        STUDIES.forEach(section -> section.apply(facts).ifPresent(all::add));
        all.add(ChartSections.tables(facts));

        List<Section> sections = all.stream().filter(one -> !one.isEmpty()).toList();
        List<Finding> findings =
                sections.stream().flatMap(one -> one.findings().stream()).toList();
        List<Note> notes = new ArrayList<>(scope.notes());
        notes.addAll(notes(facts, findings));
        all.stream().filter(Section::isEmpty).forEach(one -> notes.addAll(one.notes()));
        List<KeyFinding> first = KeyFinding.first(sections);
        String summary = summary(whole);
        Page page = new Page(sections);
        page.put("summary", summary);
        page.put("commit", analysis.version());
        page.texts("selectors", "selector", "chosen", analysis.selection().selectors());
        page.texts("versions", "version", "version", versions(whole));
        page.firstScreen(first, notes);
        return new Report(
                summary,
                first.stream().map(KeyFinding::headline).toList(),
                findings,
                Stream.concat(notes.stream(), sections.stream().flatMap(one -> one.notes().stream()))
                        .distinct()
                        .toList(),
                page.html(pages.finish(whole.links())));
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
