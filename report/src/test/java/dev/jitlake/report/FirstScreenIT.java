package dev.jitlake.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.benchmark.SyntheticResults;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.report.Report.Headline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FirstScreenIT {
    private static final Path HOME = Path.of(System.getProperty("jitlake.home"));
    private static final Path SHOP = HOME.resolve("datasets/shop");

    @TempDir
    Path folder;

    private Analysis ingest(IngestOptions options, Path... traces) {
        new Ingest(Lake.at(folder), options).run(List.of(traces));
        return Analysis.open(Lake.at(folder), Selection.ALL);
    }

    private static int lineOf(String text) throws IOException {
        List<String> source = Files.readAllLines(SHOP.resolve("Shop.java"));
        return 1
                + IntStream.range(0, source.size())
                        .filter(i -> source.get(i).contains(text))
                        .findFirst()
                        .orElseThrow();
    }

    @Test
    void theThreeFaultsOfAProgramComeFirstWithTheirLines() throws IOException {
        IngestOptions options = IngestOptions.defaults()
                .withClasspath(List.of(SHOP.resolve("shop.jar").toString()));
        try (Analysis analysis = ingest(options, SHOP.resolve("traces"))) {
            Report report = Report.of(analysis);
            Document page = Jsoup.parse(report.html());

            assertThat(report.headlines())
                    .extracting(Headline::title)
                    .satisfiesExactly(
                            loop -> assertThat(loop)
                                    .contains(
                                            "lost its code",
                                            "Shop::discount (Shop.java:",
                                            "–" + lineOf("day == 12") + ")"),
                            call -> assertThat(call)
                                    .endsWith("Shop::price (Shop.java:" + lineOf("item.price()") + ") is megamorphic"),
                            allocation -> assertThat(allocation)
                                    .isEqualTo("Shop$Receipt is still allocated in Shop::file (Shop.java:"
                                            + lineOf("new Receipt(total") + ")"));
            assertThat(page.select("#first .headline")).hasSize(3).allSatisfy(card -> {
                assertThat(card.select("figure svg")).isNotEmpty();
                assertThat(card.select("h2 a").attr("href")).startsWith("#method=shop.Shop");
                assertThat(card.select(".command code").text()).startsWith("jitlake explain shop.Shop::");
            });
            assertThat(page.select("main section").eachAttr("id"))
                    .contains("deopt-loops", "receivers", "allocations", "tiers", "code-cache")
                    .doesNotContain("sweep", "benchmarks", "comparison", "trend");
            assertThat(page.select("main section"))
                    .allMatch(
                            section -> !section.select("figure, article, table").isEmpty());
            assertThat(page.text()).contains(Note.texts(report.notes()));
        }
    }

    @Test
    void aFullCodeCacheIsAFindingWithTheMomentMarked() {
        try (Analysis analysis =
                ingest(IngestOptions.defaults(), HOME.resolve("fixtures/hotspot-full/full-17.log.zst"))) {
            Document page = OneSection.CODE_CACHE.of(analysis);

            assertThat(page.select(".headline h2").text()).startsWith("The code cache was full after ");
            assertThat(page.select(".headline .plot .mark").text()).isEqualTo("full");
            assertThat(page.select(".headline .plot .curve")).hasSizeGreaterThan(10);
        }
    }

    /** Its directives keep Loops::lowTier at tier 1. */
    @Test
    void aHotMethodThatStaysBelowTheTopTierIsAFinding() {
        Path life = HOME.resolve("fixtures/hotspot-life");
        try (Analysis analysis =
                ingest(IngestOptions.defaults(), life.resolve("loops-25.log.zst"), life.resolve("loops-25.jfr.zst"))) {
            assertThat(OneSection.TIERS.of(analysis).select(".headline").text())
                    .contains("Loops::lowTier spends", "stopped at tier 1", "jitlake explain Loops::lowTier");
        }
    }

    /** The results are synthetic. */
    @Test
    void baseAndHeadCompareBenchmarksAndThatComesFirst() {
        SyntheticLake lake = new SyntheticLake(folder);
        SyntheticResults results = new SyntheticResults(lake);
        for (int side = 0; side < 2; side++) {
            results.begin("results" + side, Map.of("side", "s" + side));
            results.forks("app.Bench.same", 100, 101, 102);
            results.forks("app.Bench.worse", 99 + 50 * side, 100 + 50 * side, 101 + 50 * side);
            results.forks("app.Bench.worst", 99 + 200 * side, 100 + 200 * side, 101 + 200 * side);
            results.forks("app.Bench.better", 99 - 50 * side, 100 - 50 * side, 101 - 50 * side);
        }
        try (Analysis analysis = lake.open()) {
            Report report = Report.of(analysis, Map.of("base", "side=s0", "head", "side=s1"));
            Document page = Jsoup.parse(report.html());

            assertThat(report.headlines()).singleElement().satisfies(headline -> {
                assertThat(headline.title()).isEqualTo("Of 4 benchmark cases, 2 got slower and 1 faster");
                assertThat(headline.command())
                        .isEqualTo("jitlake run benchmark-diff --param base=side=s0 --param head=side=s1");
            });
            assertThat(page.select(".headline .bars li").eachText())
                    .containsExactly("Bench.worst+200.0% ns/op", "Bench.worse+50.0% ns/op");
            assertThat(page.select("main section").eachAttr("id"))
                    .containsExactly("first", "benchmark-comparison", "benchmarks");
        }
    }

    @Test
    void aTablePastTheLimitSaysSo() {
        SyntheticLake lake = new SyntheticLake(folder);
        SyntheticResults results = new SyntheticResults(lake);
        results.begin("synthetic", Map.of());
        IntStream.range(0, 5003).forEach(i -> results.forks("case" + i, 100));
        try (Analysis analysis = lake.open()) {
            Document page = OneSection.BENCHMARKS.of(analysis);

            assertThat(page.select("#table-benchmarks[open] .left-out").text()).contains("5,000 of 5,003 rows");
            assertThat(page.select("thead th").eachText())
                    .startsWith("Benchmark")
                    .contains("Mean", "Unit");
        }
    }
}
