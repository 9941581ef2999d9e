package dev.jitlake.report.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.hot.Directives;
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
import java.util.Map;
import java.util.stream.IntStream;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The hot code of the sample corpus's javac, against the stacks as the JDK's own reader gives them. */
@Tag("slow")
class RealProfileIT {
    private static Analysis analysis;
    private static List<List<RecordedFrame>> stacks;

    @BeforeAll
    static void read(@TempDir Path folder) throws IOException {
        Path traces = Path.of(System.getProperty("jitlake.home"), "datasets/sample/target=javac");
        Lake lake = Lake.at(folder.resolve("lake"));
        new Ingest(lake, IngestOptions.defaults()).run(List.of(traces));
        analysis = Analysis.open(lake, Selection.ALL);
        Path recording = folder.resolve("javac.jfr");
        try (InputStream in = new ZstdInputStream(Files.newInputStream(traces.resolve("hotspot.jfr.zst")))) {
            Files.copy(in, recording);
        }
        stacks = RecordingFile.readAllEvents(recording).stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ExecutionSample"))
                .map(event -> event.getStackTrace().getFrames())
                .toList();
    }

    @AfterAll
    static void close() {
        analysis.close();
    }

    private static String name(RecordedFrame frame) {
        return frame.getMethod().getType().getName() + "::" + frame.getMethod().getName()
                + frame.getMethod().getDescriptor();
    }

    private static String name(Line row, String method, String signature) {
        return row.text(method) + row.text(signature);
    }

    @Test
    void theHotMethodsAreTheCommonestInnermostFrames() {
        Map<String, Long> counted = stacks.stream().collect(groupingBy(stack -> name(stack.get(0)), counting()));
        List<Line> hot =
                analysis.run(Jobs.find("hot-methods"), Map.of("top", "5")).lines();

        assertThat(hot)
                .hasSize(5)
                .allSatisfy(row -> assertThat(row.number("cpu_share"))
                        .isEqualTo(counted.get(name(row, "method", "signature")) / (double) stacks.size()));
        assertThat(counted.values()).allMatch(n -> n <= hot.get(0).integer("cpu_samples"));
    }

    @Test
    void aRefusalsSamplesAreTheStacksThroughItsSite() {
        List<Line> hot =
                analysis.run(Jobs.find("hot-refusals"), Map.of("top", "5")).lines();

        assertThat(hot)
                .hasSizeGreaterThanOrEqualTo(15)
                .anyMatch(row -> row.is("reason", "virtual call"))
                .allSatisfy(row -> assertThat(row.integer("samples"))
                        .isEqualTo(stacks.stream()
                                .filter(stack -> passes(stack, row))
                                .count()));
        assertThat(OneSection.HOT.of(analysis).select("#hot").text())
                .contains("by " + stacks.size() + " CPU samples", hot.get(0).text("reason"), "Allocation by method");
    }

    @Test
    void aVmStartsWithTheDirectivesForEveryHotSite(@TempDir Path folder) throws Exception {
        Map<String, String> all = Map.of("top", "0");
        Directives directives = Directives.of(analysis, analysis.run(Jobs.find("hot-refusals"), all));
        Path file = folder.resolve("hot.json");
        directives.write(file);
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(Directives.options(file));
        command.add("-version");

        Process vm = new ProcessBuilder(command).redirectErrorStream(true).start();
        assertThat(vm.getInputStream()).asString(UTF_8).contains("1 compiler directives added");
        assertThat(vm.waitFor()).isZero();
        assertThat(directives.sites()).isGreaterThan(50);
    }

    private static boolean passes(List<RecordedFrame> stack, Line site) {
        return IntStream.range(0, stack.size())
                .anyMatch(i -> stack.get(i).getBytecodeIndex() == site.integer("call_offset")
                        && name(stack.get(i)).equals(name(site, "caller", "caller_signature"))
                        && (i == 0
                                || site.is("reason_class", "not direct")
                                || name(stack.get(i - 1)).equals(name(site, "callee", "callee_signature"))));
    }
}
