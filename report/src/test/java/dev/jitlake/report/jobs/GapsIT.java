package dev.jitlake.report.jobs;

import static dev.jitlake.schemas.Outcome.INLINED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.gate.DiffGate;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.report.Report;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.RunRow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run lacks shows wherever its figures do. The lakes are synthetic, and their sides are otherwise equal. */
@Tag("slow")
class GapsIT {
    private static final Map<String, String> SIDES = Map.of("base", "build=old", "head", "build=new");
    private static final Set<String> OF_RESULTS_ALONE = Set.of("benchmarks", "benchmark-diff", "tradeoff");

    @TempDir
    private Path folder;

    private Analysis lakeWith(String... gaps) {
        SyntheticLake lake = new SyntheticLake(folder);
        for (String build : List.of("old", "new")) {
            RunRow run = lake.run(build);
            run.labels.putAll(
                    Map.of("build", build, "date", build, "MaxInlineSize", build.equals("old") ? "35" : "70"));
            lake.compile("A::a").codeBytes = 100;
            lake.decide(INLINED, "B::b", 5, "inline (hot)");
            Set<String> own = Set.of(build.equals("new") ? gaps : new String[0]);
            lake.add(new CounterRow("capture_shards", build, own.contains("missing-shards") ? 3 : 1));
            lake.add(new CounterRow("code_cache_full", null, own.contains("code-cache-full") ? 2 : 0));
            run.complete = !own.contains("incomplete");
        }
        return lake.open();
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing-shards", "code-cache-full", "incomplete"})
    void aGapFailsTheGate(String gap) {
        try (Analysis analysis = lakeWith(gap)) {
            assertThat(DiffGate.of(analysis, SIDES).failures())
                    .singleElement()
                    .asString()
                    .contains("'head' is partial");
            assertThat(analysis.where("build=old")
                            .run(Jobs.find("overview"), Map.of())
                            .notes())
                    .isEmpty();
        }
    }

    @Test
    void wholeRunsPassTheGate() {
        try (Analysis analysis = lakeWith()) {
            assertThat(DiffGate.of(analysis, SIDES).failures()).isEmpty();
        }
    }

    @Test
    void theReportAndEveryJobOnTheJitsWorkTellEveryGap() {
        String[] gaps = {"missing-shards", "code-cache-full", "incomplete"};
        try (Analysis analysis = lakeWith(gaps)) {
            Report report = Report.of(analysis);
            assertThat(report.notes()).extracting(Note::code).contains(gaps);
            assertThat(Jsoup.parse(report.html()).text()).contains(Note.texts(report.notes()));
            for (Job job : Jobs.builtIn()) {
                List<String> needed = job.parameters().stream()
                        .filter(parameter -> parameter.defaultValue() == null)
                        .map(Parameter::name)
                        .toList();
                if (OF_RESULTS_ALONE.contains(job.name()) || !SIDES.keySet().containsAll(needed)) {
                    continue;
                }
                Result result = analysis.run(job, needed.isEmpty() ? Map.of() : SIDES);
                assertThat(result.notes()).as(job.name()).extracting(Note::code).contains(gaps);
            }
        }
    }
}
