package dev.jitlake.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.DeoptRow;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which tree a name opens, and what a page does when it is full. The lakes are synthetic. */
@Tag("slow")
class TreeLinksIT {
    private static Document page;

    @BeforeAll
    static void report(@TempDir Path folder) {
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("r");
        lake.compile("Twice").jitTimeNs = 9000L;
        lake.decide(Outcome.INLINED, "Compiled", 20, "inline (hot)");
        InlineRow nested = lake.decide(Outcome.INLINED, "OnlyInlined", 5, "accessor");
        nested.parentOrdinal = 1;
        nested.depth = 2;
        lake.compile("Twice").jitTimeNs = 8000L;
        lake.decide(Outcome.REFUSED, "OnlyCalled", 400, "hot method too big").callCount = 7L;
        lake.compile("Compiled").jitTimeNs = 100L;
        CompilationRow lower = lake.compile("OnlyInlined");
        lower.compiler = "c1";
        lower.tier = 3;
        CompilationRow partial = lake.compile("Partial");
        partial.jitTimeNs = 70L;
        partial.inlineCoverage = InlineCoverage.PARTIAL;
        lake.compile("Huge").jitTimeNs = 50L;
        for (int i = 0; i < 10_001; i++) {
            lake.decide(Outcome.REFUSED, "Other", 400, "too big");
        }
        DeoptRow trap = new DeoptRow(null);
        trap.methodId = lake.method("Unseen");
        lake.add(trap);
        page = Jsoup.parse(html(lake));
    }

    private static String html(SyntheticLake lake) {
        try (Analysis analysis = lake.open()) {
            return Report.of(analysis).html();
        }
    }

    private static Element link(String table, String method, int index) {
        return page.select("#table-" + table + " a:matches(^" + method + "$)").get(index);
    }

    @Test
    void eachRowOpensItsOwnCompilation() {
        Element first = Entries.tree(link("costliest-compilations", "Twice", 0));

        assertThat(first.select("summary").text()).isEqualTo("Compiled 20 B inlined: inline (hot) · 1 call inside");
        assertThat(first.select("details p").text()).isEqualTo("OnlyInlined 5 B inlined: accessor");
        for (Element second :
                new Element[] {link("costliest-compilations", "Twice", 1), link("hot-refusals", "Twice", 0)}) {
            assertThat(Entries.tree(second).select(".sites").text())
                    .isEqualTo("OnlyCalled 400 B refused: hot method too big [FreqInlineSize], count 7");
            assertThat(Entries.of(second).select(".command").text())
                    .isEqualTo("jitlake tree Twice --where run_id=r --compile-id 2");
        }
    }

    @Test
    void aCalleeOpensItsOwnTreeInTheGroupOrElseACallers() {
        assertThat(Entries.tree(link("costliest-callees", "Compiled", 0)).text())
                .startsWith("Compiled compile 3,");

        Element inlined = link("costliest-callees", "OnlyInlined", 0);
        assertThat(Entries.tree(inlined).text()).startsWith("Twice compile 1,");
        assertThat(Entries.of(inlined).attr("data-marked")).isEqualTo("OnlyInlined");

        Element called = link("hot-refusals", "OnlyCalled", 0);
        assertThat(Entries.tree(called).text()).startsWith("Twice compile 2,");
        assertThat(Entries.of(called).text()).contains("a compilation that calls it");
    }

    @Test
    void aPartialTreeSaysSo() {
        assertThat(Entries.tree(link("costliest-compilations", "Partial", 0)).text())
                .endsWith("(the trace holds only some of the decisions)");
    }

    @Test
    void aMissingTreeIsExplainedWithACommand() {
        assertThat(Entries.of(link("costliest-compilations", "Huge", 0)).text())
                .contains("10,001 calls", "left out", "jitlake tree Huge --where run_id=r --compile-id 6");
        assertThat(page.select("#trees .left-out").text()).contains("1 more");
        assertThat(Entries.of(link("deopts", "Unseen", 0)).text()).contains("There is no tree", "jitlake tree Unseen");
    }

    @Test
    void aCorpusOfManyGroupsAndLongNamesStaysUnderFiveMegabytes(@TempDir Path folder) {
        SyntheticLake lake = new SyntheticLake(folder);
        Random random = new Random(1);
        List<String> callees = Stream.generate(() -> noise(random)).limit(15).toList();
        lake.run("r").runtimeVersion = "v".repeat(3_400_000);
        for (int tier = 0; tier < 50; tier++) {
            for (int i = 1; i <= 30; i++) {
                CompilationRow row = lake.compile(noise(random));
                row.tier = tier;
                row.bytecodeBytes = i * i;
                row.inlinedBytes = 0;
                row.jitTimeNs = 1L + random.nextInt(1_000_000);
                for (int site = 0; site < 15; site++) {
                    lake.decide(site == 0 ? Outcome.REFUSED : Outcome.INLINED, callees.get(site), i, "why");
                }
            }
        }
        String html = html(lake);
        Document full = Jsoup.parse(html);

        assertThat(html.getBytes(UTF_8).length).isBetween(4_500_000, 5_000_000);
        for (String part : new String[] {"header", "#time", "#tables", "#trees"}) {
            assertThat(full.select(part + " .left-out").text()).as(part).contains("under 5 MB");
        }
        assertThat(full.select("#findings article")).isNotEmpty();
        assertThat(full.select("#time figure")).isNotEmpty();
        assertThat(full.select("a[href^=#tree-]").eachAttr("href").stream().map(href -> href.substring(1)))
                .isNotEmpty()
                .hasSameElementsAs(full.select(".entry:has(.command)").eachAttr("id"));
    }

    /** A name that compresses badly, and takes three bytes a letter. */
    private static String noise(Random random) {
        return new String(random.ints(450, 0x4e00, 0x9fff).toArray(), 0, 450);
    }
}
