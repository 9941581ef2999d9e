package dev.jitlake.report;

import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.report.pages.MethodPages;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** A page with one section of the report and its findings for the first screen. A whole report runs ten times the queries. */
public enum OneSection {
    BENCHMARKS(BenchmarkSection::of),
    CODE_CACHE(CodeCacheSection::of),
    COST(CostSection::of),
    HOT(HotSection::of),
    MARGINAL(MarginalSection::of),
    MODELS(ModelsSection::of),
    SWEEP(SweepSection::of),
    TIERS(TierSection::of),
    TRADEOFF(TradeoffSection::of);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Facts, Optional<Section>> maker;

    OneSection(Function<Facts, Optional<Section>> maker) {
        this.maker = maker;
    }

    public Document of(Analysis analysis) {
        return Jsoup.parse(
                pageOf(List.of(maker.apply(new Facts(analysis)).orElseThrow())).html(Map.of()));
    }

    /** The findings on each group and their charts, of the runs that a report would describe. */
    public static Document charts(Analysis analysis) {
        return Jsoup.parse(
                pageOf(ChartSections.of(Scope.of(new Facts(analysis), Map.of()).facts()))
                        .html(Map.of()));
    }

    /** With the pages that its names lead to. */
    public static Document comparison(Analysis analysis, Map<String, String> sides) {
        Facts facts = new Facts(analysis);
        Page page = pageOf(List.of(ComparisonSection.of(facts, sides).orElseThrow()));
        try (MethodPages pages = new MethodPages(analysis, MethodPages.ROOM)) {
            return Jsoup.parse(page.html(pages.finish(facts.links())));
        }
    }

    private static Page pageOf(List<Section> sections) {
        Page page = new Page(sections);
        page.firstScreen(KeyFinding.first(sections), List.of());
        return page;
    }
}
