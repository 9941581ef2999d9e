package dev.jitlake.report.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.MergedBatch;
import dev.jitlake.jobs.tree.MergedTrees;
import dev.jitlake.jobs.tree.Trees;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jobs over the synthetic texts of a JVM that compiles by itself, a client, its server, and one that left no log. */
@Tag("slow")
class OpenJ9JobsIT {
    private static final Path FIXTURES = Path.of(System.getProperty("jitlake.home"), "fixtures", "openj9");
    private static final Map<String, String> SIDES = Map.of("base", "side=local", "head", "side=remote");

    private static Analysis all;

    @BeforeAll
    static void ingest(@TempDir Path folder) throws IOException {
        Lake lake = Lake.at(folder.resolve("lake"));
        ingest(lake, "local", FIXTURES.resolve("local.vlog"), FIXTURES.resolve("local.out"));
        ingest(lake, "remote", FIXTURES.resolve("client.txt"), FIXTURES.resolve("server.txt"));
        ingest(lake, "unlogged", Files.writeString(folder.resolve("console"), """
                Level=2 numComp=40 numRemoteComp=10
                JITServer Message Type Statistics:
                #0009       6 VM_getSuperClass
                Total number of messages: 6
                """));
        all = Analysis.open(lake, Selection.ALL);
    }

    private static void ingest(Lake lake, String side, Path... files) {
        new Ingest(lake, IngestOptions.defaults().withLabels(Map.of("side", side))).run(List.of(files));
    }

    @AfterAll
    static void close() {
        all.close();
    }

    private static List<String> rows(Analysis analysis, String job, Map<String, String> parameters, String columns) {
        return analysis.run(Jobs.find(job), parameters).lines().stream()
                .map(line -> Stream.of(columns.split(" "))
                        .map(column -> String.valueOf(line.get(column)))
                        .collect(joining("|")))
                .toList();
    }

    /** The fixtures were started with different options, and the expected figures are over all of them. */
    private static List<String> rows(String job, String columns) {
        boolean canPool = Jobs.find(job).parameters().contains(Parameter.CONFIGURATIONS);
        return rows(
                all,
                job,
                job.startsWith("diff") ? SIDES : canPool ? Map.of("configurations", "pooled") : Map.of(),
                columns);
    }

    @Test
    void levelsCountsEachRunOnceAndLocalApartFromRemote() {
        assertThat(rows("levels", "instrumentation level runs compilations remote_compilations failed loaded"))
                .containsExactly(
                        "vlog+inlining|cold|1|1|0|0|0",
                        "vlog+inlining|warm|2|7|2|1|0",
                        "vlog+inlining|hot|1|0|0|1|0",
                        "vlog+inlining|very-hot|1|1|0|0|0",
                        "vlog+inlining|AOT load|1|0|0|0|1",
                        "statistics|warm|1|40|10|null|null");
        assertThat(rows(
                                "levels",
                                "local_jit_time_ns n_local_timed local_median_ns remote_jit_time_ns n_remote_timed"
                                        + " local_code_bytes remote_code_bytes inlines aot dlt from_aot_cache")
                        .get(1))
                .isEqualTo("13100000|5|3000000|7000000|1|1700|760|9|2|1|1");
    }

    @Test
    void messagesAreAveragedPerRoleAndNotWithoutCompilations() {
        assertThat(rows("jitserver-messages", "role type_name messages total_messages messages_per_compilation"))
                .containsExactly(
                        "client|VM_getSuperClass|14|25|12.5",
                        "client|mirrorResolvedJ9Method|9|25|12.5",
                        "client|compilationCode|2|25|12.5",
                        "client|VM_getSuperClass|6|6|null",
                        "server|VM_getSuperClass|14|26|" + 26 / 3.0,
                        "server|mirrorResolvedJ9Method|9|26|" + 26 / 3.0,
                        "server|compilationRequest|3|26|" + 26 / 3.0);
        assertThat(rows(
                        all.narrowed(List.of("side=unlogged")),
                        "jitserver-messages",
                        Map.of(),
                        "total_messages compilations messages_per_compilation type_per_compilation"))
                .containsExactly("6|0|null|null");
    }

    @Test
    void aServerCountsOnlyWhenServersAloneAreChosen() {
        assertThat(rows("overview", "tier_name compilations failed code_bytes jit_time_ns inline_rate"))
                .containsExactly(
                        "AOT warm|1|0|200|1000000|null",
                        "warm|4|0|1500|12100000|null",
                        "warm|1|1|560|7000000|null",
                        "hot|0|1|null|null|null",
                        "profiled very-hot|1|0|2000|20000000|null");
        assertThat(rows("jit-stats", "code_bytes methods_tiered")).containsExactly("3350|1", "910|0", "null|null");
        assertThat(rows("costliest-callees", "tier_name callee n")).contains("warm|shop.Tax::rate|1");
        assertThat(rows("size-vs-time", "tier_name measure predictor n")).contains("warm|code_bytes|total_bytes|5");
        for (String job : List.of("levels", "jit-stats", "diff")) {
            assertThat(all.run(Jobs.find(job), job.equals("diff") ? SIDES : Map.of())
                            .sentences())
                    .anyMatch(note -> note.startsWith("Left out 1 run of a JITServer"));
        }

        Analysis server = all.narrowed(List.of("jitserver_role=server"));
        assertThat(rows(server, "levels", Map.of(), "level compilations jit_time_ns loaded"))
                .containsExactly("warm|1|6000000|1");
    }

    @Test
    void aJobWithRemoteTimesSaysThatTheyStandApart() {
        for (String job : List.of("overview", "diff")) {
            assertThat(all.run(Jobs.find(job), job.equals("diff") ? SIDES : Map.of())
                            .sentences())
                    .as(job)
                    .anyMatch(note -> note.startsWith("1 timed compilation") && note.contains("from the local ones"));
        }
    }

    @Test
    void aDiffFindsTheSitesThatOnlyOneSideInlined() {
        assertThat(rows(
                        "diff",
                        "tier_name methods_compared methods_changed sites_flipped base_code_bytes head_code_bytes"))
                .containsExactly(
                        "AOT warm|0|0|null|null|null", "warm|2|1|2|850|910", "profiled very-hot|0|0|null|null|null");
        assertThat(rows("diff-sites", "callee call_offset base_outcome head_outcome"))
                .containsExactly("shop.Item::price|17|inlined|not inlined", "shop.Tax::rate|30|not inlined|inlined");
        assertThat(rows("diff-methods", "method change delta")).contains("shop.Cart::total|regression|60");
    }

    @Test
    void treesSayWhereTheyWereCompiled() {
        Map<String, String> warm = Map.of("tier", "2");
        assertThat(Trees.of(all, "Cart::total", warm, 5).trees())
                .extracting(tree -> tree.draw().get(1).replaceAll("compile [0-9]+, |, run .*", ""))
                .containsExactlyInAnyOrder(
                        "testarossa warm", "testarossa warm, remote", "testarossa warm, in the server's log");
        assertThat(MergedTrees.of(all, "Cart::total", SIDES, 5).trees().get(1).draw())
                .endsWith(
                        "! ├─ @17 shop.Item::price (20 B)  inlined → not inlined",
                        "- │  └─ @3 shop.Tax::round (8 B)  inlined",
                        "! └─ @30 shop.Tax::rate (30 B)  not inlined → inlined");
    }

    @Test
    void aPageMergesARemoteTreeAsTheCommandDoes() {
        MergedBatch.Wanted wanted =
                new MergedBatch.Wanted("shop.Cart::total", "", "openj9", "testarossa|2|warm|natural", "", "");
        List<String> drawn = new ArrayList<>();
        MergedBatch.each(
                all, SIDES, List.of(wanted), found -> drawn.addAll(found.tree().draw()));

        assertThat(drawn)
                .isEqualTo(MergedTrees.of(all, "Cart::total", SIDES, 5)
                        .trees()
                        .get(1)
                        .draw());
    }

    @Test
    void theReportLeavesTheServerOutAndShowsTheLevels() {
        Report report = Report.of(all);

        assertThat(report.summary()).isEqualTo("3 runs and 7 compilations.");
        assertThat(report.html()).contains("jitlake run levels", "mirrorResolvedJ9Method");
    }
}
