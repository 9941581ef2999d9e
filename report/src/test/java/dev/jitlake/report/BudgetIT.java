package dev.jitlake.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the overview does when it is full. The lake is synthetic. */
@Tag("slow")
class BudgetIT {
    private static String html(SyntheticLake lake) {
        try (Analysis analysis = lake.open()) {
            return Report.of(analysis).html();
        }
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

        int packs = full.select("script[id^=pack-]").outerHtml().length();
        assertThat(html.getBytes(UTF_8).length - packs).isBetween(3_000_000, 5_000_000);
        for (String part : new String[] {"#first", "#tables"}) {
            assertThat(full.select(part + " .left-out").text()).as(part).contains("under 5 MB");
        }
        assertThat(full.select("#findings article")).isNotEmpty();
        assertThat(full.select("#time figure")).isNotEmpty();
    }

    /** A name that compresses badly, and takes three bytes a letter. */
    private static String noise(Random random) {
        return new String(random.ints(450, 0x4e00, 0x9fff).toArray(), 0, 450);
    }
}
