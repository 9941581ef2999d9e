package dev.jitlake.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import dev.jitlake.jobs.result.Result.Line;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WholeTableTest {
    private static final List<String> COLUMNS = List.of("method", "jit_time_ns", "signature");

    private static List<Line> rows(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Line(COLUMNS, List.of("<b>m" + i, 1500 + i, "()V")))
                .toList();
    }

    @Test
    void aLongGroupDoesNotCrowdOutAShortOne() throws IOException {
        Map<String, List<Line>> groups = new TreeMap<>(Map.of("long", rows(6000), "short", rows(7)));
        Document page = Jsoup.parse(
                new WholeTable(COLUMNS, 2, groups, (row, column) -> column.equals("method") ? "to" : "").html());

        assertThat(page.select("thead th").eachText()).containsExactly("Method", "JIT time");
        assertThat(page.select("thead th").eachAttr("title")).containsExactly("method", "jit_time_ns");
        assertThat(page.select(".group").eachText()).containsExactly("long 113 of 4,993", "short");
        assertThat(page.select("output").text()).isEqualTo("Showing 120 of 5,000 rows");
        assertThat(page.select("td b")).isEmpty();
        byte[] packed = Base64.getDecoder().decode(page.select(".whole").attr("data-packed"));
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            JsonArray held = JsonParser.parseString(new String(in.readAllBytes(), UTF_8))
                    .getAsJsonArray()
                    .get(2)
                    .getAsJsonArray();
            JsonArray first = held.get(0).getAsJsonArray().get(1).getAsJsonArray();
            assertThat(first).hasSize(4993);
            assertThat(first.get(4992)).hasToString("[[\"<b>m4992\",\"\",\"to\"],[\"6.49 µs\",\"6492\"],[\"()V\"]]");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "base_jit_time_ns, Base JIT time",
        "jfr_code_bytes, JFR code (bytes)",
        "n_code_bytes, Code (n)",
        "allocated_bytes_per_op, Allocated (bytes per op)",
        "is_osr, OSR",
        "r2_unseen, R² unseen",
        "place, Rank"
    })
    void aHeadingIsInWordsWithItsUnit(String column, String heading) {
        assertThat(Headings.of(column)).isEqualTo(heading);
    }
}
