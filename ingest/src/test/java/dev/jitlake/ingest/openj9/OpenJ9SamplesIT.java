package dev.jitlake.ingest.openj9;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Excerpts of real output, which lie outside the repository. Their figures were counted by a separate script. */
class OpenJ9SamplesIT {
    private static final Path SAMPLES = Fixtures.HOME.resolveSibling("shared/samples/openj9");
    private static final String NAMED =
            "(SELECT run_id, regexp_extract(path, '([^/]*)[.][a-z]+$', 1) AS name FROM files) f USING (run_id)";

    private static TestLake lake;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        lake = new TestLake(folder);
        if (Files.exists(SAMPLES)) {
            lake.ingest(SAMPLES);
        }
    }

    @BeforeEach
    void needSamples() {
        assumeTrue(Files.exists(SAMPLES), SAMPLES + " is absent");
    }

    private static List<String> rows(String columns, String table, String rest) {
        return lake.rows("SELECT " + columns + " FROM " + table + " JOIN " + NAMED + " " + rest);
    }

    @Test
    void everyLineAndTokenIsKnownAndNoTwoFilesPair() {
        assertThat(lake.row("SELECT count(*), count(DISTINCT run_id) FROM files WHERE status = 'ok'"))
                .isEqualTo("12|12");
        assertThat(lake.row("SELECT count(*), sum(value) FROM counters WHERE name LIKE 'unknown_%'"))
                .isEqualTo("24|0");
    }

    @Test
    void theSuccessesAddUp() {
        assertThat(rows(
                        "name, count(*), count(*) FILTER (status = 'loaded'), count(*) FILTER (status = 'wrapper'),"
                                + " count(*) FILTER (is_remote), sum(bytecode_bytes), sum(code_bytes), sum(jit_time_ns) // 1000",
                        "compilations",
                        "WHERE status IN ('ok', 'wrapper', 'loaded') GROUP BY 1 ORDER BY 1"))
                .containsExactly(
                        "aot-loads|7|7|0|0|287|6449|799",
                        "assorted-lines|2|1|1|0|39|339|1046",
                        "failure-then-retry-2020|1|0|0|0|375|9865|null",
                        "ibm-java8-2016|7|0|0|0|2293|60033|null",
                        "inlining-2018|1|0|0|0|127|656|null",
                        "jitserver-client-2023|2|0|2|2|8|652|3252",
                        "jitserver-server-2021|6|0|0|0|2334|93193|8290132");
        assertThat(rows(
                        "name, tier, tier_name, is_osr, osr_offset, count(*)",
                        "compilations",
                        "WHERE status IN ('ok', 'wrapper') GROUP BY ALL ORDER BY ALL"))
                .containsExactly(
                        "assorted-lines|1|cold|false|null|1",
                        "failure-then-retry-2020|1|cold|false|null|1",
                        "ibm-java8-2016|1|cold|true|121|1",
                        "ibm-java8-2016|2|warm|false|null|4",
                        "ibm-java8-2016|4|profiled very-hot|false|null|1",
                        "ibm-java8-2016|5|scorching|false|null|1",
                        "inlining-2018|2|warm|false|null|1",
                        "jitserver-client-2023|1|cold|false|null|2",
                        "jitserver-server-2021|1|cold|false|null|1",
                        "jitserver-server-2021|2|warm|false|null|5");
    }

    @Test
    void startsFindTheirEndsOrStayUnfinished() {
        assertThat(rows("name, status, started_ns // 1000000", "compilations", "WHERE started_ns > 0 ORDER BY 1"))
                .containsExactly(
                        "assorted-lines|unfinished|20",
                        "inlining-2018|ok|90",
                        "jitserver-client-2023|wrapper|581",
                        "jitserver-server-2021|unfinished|112473");
        assertThat(rows(
                        "status, jit_time_ns, queue_ns, scratch_bytes // 1024, scratch_reserved_bytes // 1024",
                        "compilations",
                        "WHERE name = 'assorted-lines' AND code_bytes > 0 ORDER BY compile_id"))
                .containsExactly("wrapper|995000|null|704|2048", "loaded|51000|242000|null|null");
    }

    @Test
    void failuresOfEveryVintageKeepTheirCause() {
        assertThat(rows(
                        "name, tier_name, jit_time_ns // 1000, failure_reason, is_hidden",
                        "compilations JOIN methods USING (run_id, method_id)",
                        "WHERE status = 'failed' ORDER BY name, compile_id"))
                .containsExactly(
                        "assorted-lines|cold|99|compilationAotClassReloFailure|false",
                        "assorted-lines|null|null|cannot be translated|false",
                        "failure-then-retry-2020|null|1553634|compilationHeapLimitExceeded|false",
                        "translation-failure-2020|AOT warm|135"
                                + "|<TRANSLATION FAILURE: AOT Has Invoke Special in Interface>|true");
        assertThat(rows("count(*), count(DISTINCT method_id)", "compilations", "WHERE name LIKE 'failure-then%'"))
                .containsExactly("2|1");
    }

    @Test
    void theTreeHasItsInlinesAndTheOneCallThatNoGuardExplains() {
        assertThat(lake.rows("SELECT outcome, depth, parent_ordinal, count(*), sum(callee_bytes), bool_and(tree_exact)"
                        + " FROM inlines GROUP BY ALL ORDER BY ALL"))
                .containsExactly("called|1|null|1|233|true", "inlined|1|null|3|256|true", "inlined|2|3|4|156|true");
        assertThat(lake.row("SELECT inline_coverage, inline_count, inlined_bytes, refusal_count FROM compilations"
                        + " WHERE inline_coverage <> 'none' OR inline_count IS NOT NULL"))
                .isEqualTo("successes|7|412|null");
    }

    @Test
    void theHeaderAndTheRolesDescribeTheRuns() {
        assertThat(rows(
                        "name, runtime_version, make_timestamp(epoch_us(started_at)), flags::VARCHAR,"
                                + " (SELECT count(*) FROM compilations c WHERE c.run_id = f.run_id)",
                        "runs",
                        "WHERE runtime_version IS NOT NULL"))
                .containsExactly(
                        "header-2018|e24e8aa9|2018-04-23 09:49:10.0|{'aot:samplingFrequency'=2, verbose=true}|0");
        assertThat(rows("name, labels['jitserver_role']", "runs", "WHERE cardinality(labels) > 0 ORDER BY 1"))
                .containsExactly(
                        "jitserver-client-2023|client", "jitserver-server-2021|server", "msgstats-2018|client");
    }

    @Test
    void theStatisticsBecomeCounters() {
        assertThat(rows(
                        "f.name, k.name, count(*), sum(value)",
                        "counters k",
                        "WHERE k.name NOT LIKE 'unknown_%' GROUP BY ALL ORDER BY ALL"))
                .containsExactly(
                        "compstats-2020|aot_methods_compiled|1|556",
                        "compstats-2020|aot_methods_recompiled|1|633",
                        "compstats-2020|classes_loaded|1|9440",
                        "compstats-2020|compilations|5|5390",
                        "compstats-2020|jni_methods_compiled|1|192",
                        "compstats-2020|methods_found_in_shared_cache|1|2080",
                        "compstats-2020|methods_taken_from_shared_cache|1|2253",
                        "compstats-2020|remote_compilations|5|0",
                        "comptime-2020|compile_thread_cpu_ms|8|67203",
                        "header-2018|processors|1|1",
                        "msgstats-2018|jitserver_messages|22|402192",
                        "msgstats-2018|jitserver_messages_total|1|402192");
        assertThat(lake.row("SELECT value FROM counters WHERE key = 'compilationCode'"))
                .isEqualTo("5415");
    }
}
