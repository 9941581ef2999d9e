package dev.jitlake.report.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.MergedTrees;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.report.Report;
import dev.jitlake.report.html.TreeHtml;
import dev.jitlake.report.pages.PackedPages;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** C2 at MaxInlineSize 35 and 70. The expected totals were counted from the two logs by a separate script. */
@Tag("slow")
class RealComparisonIT {
    private static final Map<String, String> SIDES = Map.of("base", "size=35", "head", "size=70");

    private static Analysis analysis;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        Lake lake = Lake.at(folder);
        for (String size : List.of("35", "70")) {
            Path log =
                    Path.of(System.getProperty("jitlake.home"), "fixtures/hotspot/bulk-25-xcomp-" + size + ".log.zst");
            new Ingest(lake, IngestOptions.defaults().withLabels(Map.of("size", size))).run(List.of(log));
        }
        analysis = Analysis.open(lake, Selection.ALL);
    }

    @AfterAll
    static void close() {
        analysis.close();
    }

    @Test
    void theTotalsAreTheCountedOnes() {
        assertThat(cells(
                        analysis.run(Jobs.find("diff"), SIDES),
                        "methods_compared",
                        "methods_changed",
                        "methods_base_only",
                        "methods_head_only",
                        "base_code_bytes",
                        "head_code_bytes",
                        "base_inlines",
                        "head_inlines"))
                .containsExactly("390|73|0|2|286080|433424|1613|2695");
        assertThat(cells(analysis.run(Jobs.find("sweep"), Map.of()), "flag", "value", "n", "code_bytes", "inlines"))
                .containsExactly("MaxInlineSize|35|390|286080|1613", "MaxInlineSize|70|390|433424|2695");
    }

    @Test
    void theFlippedSitesAreThoseOfAPlainJoin() {
        List<String> expected = cells(analysis.sql("""
                        SELECT b.site_id, b.root, b.callee, b.outcome AS was, h.outcome AS now
                        FROM inlines_named b JOIN inlines_named h USING (site_id)
                        WHERE b.labels['size'] = '35' AND h.labels['size'] = '70' AND b.regime = 'forced'
                          AND h.regime = 'forced' AND (b.outcome, b.reason) IS DISTINCT FROM (h.outcome, h.reason)
                        """));
        Result sites = analysis.run(Jobs.find("diff-sites"), SIDES);

        assertThat(cells(sites, "site_id", "root", "callee", "base_outcome", "head_outcome"))
                .hasSizeGreaterThan(200)
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(analysis.run(Jobs.find("diff"), SIDES).lines().get(0).integer("sites_flipped"))
                .isEqualTo(expected.stream()
                        .filter(site -> !site.matches(".*\\|(\\w+)\\|\\1"))
                        .count());
    }

    @Test
    void theMergedTreesShowTheSameFlips() {
        MergedTrees all = MergedTrees.of(analysis, "*", SIDES, 1000);
        List<String> merged =
                cells(all.rows(), "change", "root", "callee", "call_offset", "depth", "base_reason", "head_reason");
        List<String> sites = cells(
                analysis.run(Jobs.find("diff-sites"), SIDES),
                "change",
                "root",
                "callee",
                "call_offset",
                "depth",
                "base_reason",
                "head_reason");

        assertThat(merged)
                .filteredOn(row -> row.matches("(flipped|reason)\\|.*"))
                .containsExactlyInAnyOrderElementsOf(sites);
    }

    @Test
    void theReportHasTheComparisonAndTheSweep() {
        Document page = Jsoup.parse(Report.of(analysis, SIDES).html());

        assertThat(page.select("#comparison").text())
                .contains("73 of 390 methods changed", "286 kB to 433 kB (+51.5%)");
        assertThat(page.select(".headline h2").first().text()).startsWith("73 of 390 methods changed");
        assertThat(page.select("#table-diff-sites output").text())
                .isEqualTo("Showing 120 of "
                        + analysis.run(Jobs.find("diff-sites"), SIDES).lines().size() + " rows");
        assertThat(page.select("#table-diff-methods td a").subList(0, 3)).allSatisfy(link -> {
            List<String> overloads = MergedTrees.of(analysis, link.text(), SIDES, 9).trees().stream()
                    .map(merged -> Jsoup.parse(TreeHtml.of(merged.outline()))
                            .select(".sites")
                            .text())
                    .map(calls -> calls.replaceAll(" · [0-9,]+ calls? inside", ""))
                    .toList();
            assertThat(new PackedPages(page).calls(link).replace('\n', ' '))
                    .contains("flipped")
                    .isIn(overloads);
        });
        assertThat(page.select("#sweep rect title").eachText())
                .contains("MaxInlineSize=35: 1,613", "MaxInlineSize=70: 433 kB");
        assertThat(page.select("#first").text()).contains("describes the head, size=70");
        assertThat(page.select("#callee-size figcaption").text())
                .contains("MaxInlineSize=70")
                .doesNotContain("MaxInlineSize=35");
    }
}
