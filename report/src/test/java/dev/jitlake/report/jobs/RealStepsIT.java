package dev.jitlake.report.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.report.OneSection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample's study, against a count in the text of its steps files. */
@Tag("slow")
class RealStepsIT {
    private static final Path STUDY = Path.of(System.getProperty("jitlake.home"), "datasets/sample/study");
    private static final Pattern MEASURED =
            Pattern.compile("\"status\":\"measured\"[^{]*?\"size_delta_bytes\":(-?[0-9]+)");

    private static LongSummaryStatistics deltas(String runtime) throws IOException {
        List<String> texts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(STUDY)) {
            for (Path file :
                    files.filter(path -> path.toString().contains(".steps.")).toList()) {
                try (InputStream in = new ZstdInputStream(Files.newInputStream(file))) {
                    texts.add(new String(in.readAllBytes(), UTF_8));
                }
            }
        }
        return texts.stream()
                .filter(text -> text.contains("\"runtime\":\"" + runtime + "\""))
                .flatMap(text -> MEASURED.matcher(text).results())
                .mapToLong(step -> Long.parseLong(step.group(1)))
                .summaryStatistics();
    }

    @Test
    void everyStepCountsOnceAndTheForestBeatsTheLine(@TempDir Path folder) throws IOException {
        Lake lake = Lake.at(folder);
        new Ingest(lake, IngestOptions.defaults()).run(List.of(STUDY));

        try (Analysis analysis = Analysis.open(lake, Selection.ALL)) {
            List<Line> totals = analysis.run(Jobs.find("marginal-cost"), Map.of("by", "all"))
                    .lines();
            assertThat(totals).extracting(total -> total.text("runtime")).containsExactly("coreclr", "hotspot");
            for (Line total : totals) {
                LongSummaryStatistics counted = deltas(total.text("runtime"));
                assertThat(total.integer("n")).isEqualTo(counted.getCount());
                assertThat(total.integer("size_delta_bytes")).isEqualTo(counted.getSum());
            }
            List<Line> models =
                    analysis.run(Jobs.find("inline-model"), Map.of()).lines();
            for (int line : new int[] {0, 3}) {
                assertThat(models.get(line).text("model")).isEqualTo("il-size");
                assertThat(models.get(line + 2).number("r2"))
                        .isGreaterThan(models.get(line).number("r2"));
            }
            Document page = OneSection.MARGINAL.of(analysis);
            assertThat(page.select("#marginal article h3").eachText())
                    .anyMatch(subject -> subject.startsWith("One inline more: .NET"))
                    .anyMatch(subject -> subject.startsWith("One inline more: HotSpot C2"));
            assertThat(OneSection.charts(analysis).select("#findings").text())
                    .contains("heuristic=shrinking-threshold#");
            assertThat(page.text()).contains("Code of one inline, by the callee", "JIT time of one inline");
        }
    }
}
