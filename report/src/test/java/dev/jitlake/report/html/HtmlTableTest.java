package dev.jitlake.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.jobs.result.Result.Line;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class HtmlTableTest {
    @Test
    void aPageTakesTheSameColumnsForTimesAsATerminal() {
        List<String> columns =
                List.of("jit_time_ns", "n_time_ns", "modified_ns", "pid", "code_bytes", "inline_rate", "separate");
        Line line = new Line(columns, List.of(1500, 1500, 1500, 1500, 1500, 0.25, 1500));
        Document page =
                Jsoup.parse(new HtmlTable(columns).add("", List.of(line)).html());

        assertThat(page.select("th").eachText()).startsWith("jit_time", "n_time_ns", "modified_ns");
        assertThat(page.select("td").eachText())
                .containsExactly("1.5 µs", "1,500", "1500", "1500", "1,500", "25%", "1,500");
    }
}
