package dev.jitlake.report.pages;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.report.html.Html;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pages of the sample corpus, against counts by SQL. */
@Tag("slow")
class SamplePagesIT {
    private static Analysis analysis;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        Lake lake = Lake.at(folder);
        new Ingest(lake, IngestOptions.defaults())
                .run(List.of(Path.of(System.getProperty("jitlake.home"), "datasets", "sample")));
        analysis = Analysis.open(lake, Selection.ALL);
    }

    @AfterAll
    static void close() {
        analysis.close();
    }

    private static List<String> sorted(List<String> texts) {
        return texts.stream().sorted().toList();
    }

    @Test
    void everyMethodHasAPageAndEveryCompilationItsWholeTree() {
        String html = PackedPages.html(analysis, new MethodLinks(), MethodPages.ROOM);
        Document page = Jsoup.parse(html);
        PackedPages pages = new PackedPages(page);

        List<String> methods =
                analysis
                        .sql("SELECT run_id, full_name, coalesce(signature, '') AS signature FROM methods")
                        .lines()
                        .stream()
                        .map(row -> row.text("run_id") + "|" + Html.label(row.text("full_name")) + "|"
                                + Html.label(row.text("signature")))
                        .toList();
        assertThat(sorted(pages.paged())).hasSizeGreaterThan(10_000).isEqualTo(sorted(methods));
        assertThat(pages.pack("methods")).as("what the pages name has a page").hasSameSizeAs(methods);
        assertThat(pages.pack("stories")).hasSameSizeAs(methods);
        assertThat(sorted(trees(pages)))
                .isEqualTo(sorted(cells(analysis.sql("""
                SELECT c.run_id, c.compile_id, count(i.ordinal) AS calls,
                       coalesce(sum(callee_bytes) FILTER (WHERE outcome = 'inlined'), 0) AS bytes
                FROM compilations c LEFT JOIN inlines i ON i.run_id = c.run_id AND i.compile_id = c.compile_id
                GROUP BY c.run_id, c.compile_id"""), "run_id", "compile_id", "calls", "bytes")));
        assertThat(page.select("#pages-left-out")).isEmpty();
        assertThat(html.length()).isLessThan(8_000_000);
    }

    /** Each tree's run, compile id, number of calls, and the bytes in the icicle's row below the root. */
    private static List<String> trees(PackedPages pages) {
        List<String> trees = new ArrayList<>();
        for (int i = 0; i < pages.pack("trees").size(); i++) {
            JsonObject label = pages.pack("tree-index").get(i).getAsJsonObject();
            List<JsonElement> nodes = pages.pack("trees")
                    .get(i)
                    .getAsJsonObject()
                    .getAsJsonArray("nodes")
                    .asList();
            long bytes = nodes.stream()
                    .map(JsonElement::getAsJsonArray)
                    .filter(node -> node.get(0).getAsInt() == 1)
                    .mapToLong(node -> node.get(9).getAsLong())
                    .sum();
            String run = pages.method(label.get("method")).replaceFirst("\\|.*", "");
            trees.add(run + "|" + label.get("compile") + "|" + nodes.size() + "|" + bytes);
        }
        return trees;
    }

    @Test
    void aSmallRoomKeepsWhatIsLinkedAndHottestAndSaysWhatItLeftOut() {
        int room = 1_200_000;
        MethodLinks links = new MethodLinks();
        List<String> linked = analysis.run(Jobs.find("costliest-compilations"), Map.of("top", "1")).lines().stream()
                .filter(row -> row.is("runtime", "coreclr"))
                .map(row -> links.to(analysis, Map.of(), row, "method"))
                .toList();
        String html = PackedPages.html(analysis, links, room);
        Document page = Jsoup.parse(html);
        PackedPages pages = new PackedPages(page);
        Set<String> paged = Set.copyOf(pages.paged());

        assertThat(html.length()).isBetween(room * 4 / 5, room * 5 / 4);
        assertThat(linked).isNotEmpty().allSatisfy(link -> {
            Map<String, String> keys = PackedPages.keys(link);
            assertThat(paged).anyMatch(method -> method.startsWith(keys.get("run") + "|" + keys.get("method") + "|"));
        });
        assertThat(linked).anySatisfy(link -> assertThat(pages.calls(link)).isNotEmpty());
        assertThat(paged).containsAll(cells(analysis.sql("""
                SELECT m.run_id, full_name, signature
                FROM samples s JOIN methods m ON m.run_id = s.run_id AND m.method_id = s.method_id
                WHERE kind = 'cpu' GROUP BY ALL ORDER BY sum(self_weight) DESC LIMIT 5"""), "run_id", "full_name", "signature"));
        long methods =
                analysis.sql("SELECT count(*) AS n FROM methods").lines().get(0).integer("n");
        assertThat(page.select("#pages-left-out").text())
                .contains(
                        "pages for " + Text.count(pages.paged().size()) + " of " + Text.count(methods) + " methods",
                        "The pages lack",
                        "jitlake explain METHOD");
        assertThat(pages.corpus().get("pagesLeftOut").getAsLong())
                .isPositive()
                .isEqualTo(methods - pages.paged().size());
    }
}
