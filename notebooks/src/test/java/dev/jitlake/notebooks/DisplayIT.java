package dev.jitlake.notebooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.jitlake.api.Jitlake;
import dev.jitlake.api.Table;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.lake.Lake;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables, trees and charts as HTML. The lake holds a real log; the rows that a query spells out are synthetic. */
class DisplayIT {
    private static Jitlake lake;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        Path log = Path.of(System.getProperty("jitlake.home"), "fixtures/hotspot/c1only-17.log.zst");
        new Ingest(Lake.at(folder), IngestOptions.defaults()).run(List.of(log));
        lake = Jitlake.open(folder);
    }

    @AfterAll
    static void close() {
        lake.close();
    }

    @Test
    void aLongTableIsCutAndSaysSo() {
        Table table = lake.sql("SELECT range * 1500000 AS time_ns FROM range(1200)");
        Document page = Jsoup.parse(Display.html(table));
        assertThat(page.select("td").eachText()).hasSize(25).contains("1.5 ms");
        assertThat(page.text()).contains("The first 25 of 1,200 rows.");
        Document whole = Jsoup.parse(Display.html(table, 5000));
        assertThat(whole.select("td")).hasSize(1200);
        assertThat(whole.text()).doesNotContain("The first");
    }

    @Test
    void aJobsNotesGoWithItsTableAndItsCharts() {
        Table table = lake.run("tail-call-reasons");
        assertThat(table.notes()).isNotEmpty();
        for (String html :
                List.of(Display.html(table), Chart.bars(table, "reason", "n").html())) {
            assertThat(Jsoup.parse(html).select(".note").eachText()).isEqualTo(table.notes());
        }
    }

    @Test
    void textStaysText() {
        String text = "<script>a$b$c</script>";
        Table table = lake.sql("SELECT '%s' AS name, 1 AS \"%s\"".formatted(text, text));
        for (String html : List.of(
                Display.html(table),
                Chart.bars(table, "name", text).title(text).html(),
                Chart.scatter(table, text, text).by("name").label("name").html())) {
            Document page = Jsoup.parse(html);
            assertThat(page.select("script")).isEmpty();
            assertThat(page.select(".mathjax_ignore").text()).contains(text);
        }
    }

    @Test
    void treesAfterTheFirstAreFolded() {
        Document page = Jsoup.parse(Display.html(lake.tree("*", Map.of("limit", 3))));
        assertThat(page.select(".tree")).hasSize(3);
        assertThat(page.select("details.other:not([open]) > .tree")).hasSize(2);
        assertThat(page.select(".note").text()).startsWith("Showing 3 of");
    }

    @Test
    void aLogAxisSpacesDecadesEvenlyAndCountsWhatItCannotShow() {
        Table table = lake.sql("FROM (VALUES (1, 1000), (100, 3000), (10, 2000), (0, 5), (7, NULL)) t(x, code_bytes)");
        Document page = Jsoup.parse(Chart.line(table, "x", "code_bytes").logX().html());
        List<Double> xs = numbers(page, "rect.dot", "x");
        List<Double> ys = numbers(page, "rect.dot", "y");
        assertThat(xs).hasSize(3).isSorted();
        assertThat(xs.get(1)).isCloseTo((xs.get(0) + xs.get(2)) / 2, within(0.2));
        assertThat(ys.get(1))
                .isCloseTo((ys.get(0) + ys.get(2)) / 2, within(0.2))
                .isLessThan(ys.get(0));
        assertThat(page.select("line.curve")).hasSize(2);
        assertThat(page.select(".tick").eachText()).contains("1", "10", "100", "0 B", "2 kB");
        assertThat(page.select(".caption").text()).contains("3 points.", "not finite: 1.", "log axis: 1.");
    }

    @Test
    void aLineTakesDatesAndOtherTextsInTheirNaturalOrder() {
        for (String x : List.of("'<b>-' || n", "DATE '2026-12-22' + n", "TIMESTAMP '2026-12-22' + to_days(n)")) {
            Table table = lake.sql("SELECT " + x + " AS x, n FROM (VALUES (10), (9), (100), (NULL)) t(n)");
            Document page = Jsoup.parse(Chart.line(table, "x", "n").html());
            assertThat(numbers(page, "rect.dot", "x")).as(x).hasSize(3).isSorted();
            assertThat(numbers(page, "rect.dot", "y")).as(x).isSortedAccordingTo(Comparator.reverseOrder());
            assertThat(page.select(".tick.middle").text()).containsAnyOf("<b>-9 <b>-10 <b>-100", "2026-12-31");
            assertThatThrownBy(Chart.line(table, "x", "n").logX()::html).hasMessageContaining("takes numbers");
        }
    }

    @Test
    void eachSeriesHasItsOwnLineAndName() {
        Table table = lake.sql("SELECT range % 2 = 0 AS even, range AS x, 1 AS a, 2 AS b FROM range(4)");
        Document page = Jsoup.parse(Chart.line(table, "x", "a", "b").by("even").html());
        assertThat(page.select(".legend span").eachText()).containsExactly("yes a", "no a", "yes b", "no b");
        assertThat(page.select("line.curve").eachAttr("class")).hasSize(4).doesNotHaveDuplicates();
    }

    @Test
    void ticksDifferOnAnyRange() {
        for (String values : List.of("(0)", "(-5), (-5)", "(1000001), (1000004)", "(-3e9), (4e9)", "(1e-7), (3e-7)")) {
            for (String name : List.of("x", "size_bytes")) {
                Table table = lake.sql("FROM (VALUES " + values + ") t(" + name + ")");
                String html = Chart.scatter(table, name, name).html();
                assertThat(html).as(values).doesNotContain("NaN", "Infinity");
                assertThat(Jsoup.parse(html).select(".tick.end").eachText())
                        .as(values)
                        .hasSizeGreaterThan(1)
                        .doesNotHaveDuplicates();
            }
        }
        assertThat(Chart.scatter(lake.sql("FROM range(0)"), "range", "range").html())
                .contains("0 points.");
    }

    @Test
    void barsAreInProportionAndANullIsNoZero() {
        Table table = lake.sql("FROM (VALUES ('a', 20), ('b', 80), ('c', NULL)) t(name, n)");
        Document page = Jsoup.parse(Chart.bars(table, "name", "n").html());
        assertThat(page.select("rect.bar").eachAttr("width")).containsExactly("25.0%", "100.0%", "0.0%");
        assertThat(page.select(".amount").eachText()).containsExactly("20", "80", "NULL");
    }

    @Test
    void aChartRefusesWhatItCannotDraw() {
        Table table = lake.sql("SELECT range AS x, 'a' AS word FROM range(9)");
        assertThatThrownBy(() -> Chart.scatter(table, "x", "y")).hasMessageContaining("no column 'y'");
        assertThatThrownBy(() -> Chart.scatter(table, "word", "x")).hasMessageContaining("not a number");
        assertThatThrownBy(() -> Chart.bars(table, "word", "x").logY()).hasMessageContaining("not to bars");
        assertThatThrownBy(Chart.scatter(table, "x", "x").by("x")::html).hasMessageContaining("needs 9");
        assertThatThrownBy(Chart.scatter(lake.sql("FROM range(20001)"), "range", "range")::html)
                .hasMessageContaining("holds 20,000 points");
    }

    private static List<Double> numbers(Document page, String selector, String attribute) {
        return page.select(selector).eachAttr(attribute).stream()
                .map(Double::valueOf)
                .toList();
    }
}
