package dev.jitlake.ingest.dotnet.nettrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.TestLake;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tables against figures that were counted with Microsoft's TraceEvent library, or with a separate decoder. */
class CountedFiguresIT {
    static final String COUNTERS = """
            SELECT any_value(value) FILTER (name = 'events'), (SELECT lost_events FROM runs),
                   any_value(value) FILTER (name = 'methods_jitted'), any_value(value) FILTER (name = 'methods_loaded'),
                   any_value(value) FILTER (name = 'methods_tiered'), any_value(value) FILTER (name = 'jit_allocated_bytes'),
                   any_value(value) FILTER (name = 'jit_code_bytes'),
                   any_value(value) FILTER (name = 'inlines_succeeded'), any_value(value) FILTER (name = 'inlines_refused'),
                   any_value(value) FILTER (name = 'tail_calls_succeeded'), any_value(value) FILTER (name = 'tail_calls_refused')
            FROM counters""";
    static final String ROWS = """
            SELECT count(*), count(*) FILTER (status = 'ok'), count(*) FILTER (is_promotion), sum(allocated_bytes), sum(code_bytes),
                   (SELECT count(*) FILTER (outcome = 'inlined') || '|' || count(*) FILTER (outcome = 'refused') FROM inlines),
                   (SELECT count(*) FILTER (succeeded) || '|' || count(*) FILTER (NOT succeeded) FROM tail_calls)
            FROM compilations""";
    static final String FAULTS = """
            SELECT (SELECT count(*) - count(DISTINCT method_id) FROM methods),
                   (SELECT count(*) - count(DISTINCT compile_id) FROM compilations),
                   (SELECT count(*) - count(DISTINCT (compile_id, site_id)) FROM inlines),
                   (SELECT count(*) FROM (SELECT method_id FROM compilations UNION SELECT callee_id FROM inlines
                        UNION SELECT caller_id FROM inlines UNION SELECT callee_id FROM tail_calls
                        UNION SELECT method_id FROM samples) ANTI JOIN methods USING (method_id) WHERE method_id IS NOT NULL),
                   (SELECT count(*) FROM inlines c JOIN inlines p ON p.compile_id = c.compile_id AND p.ordinal = c.parent_ordinal
                    WHERE p.ordinal >= c.ordinal OR p.outcome <> 'inlined' OR p.callee_id <> c.caller_id OR p.depth + 1 <> c.depth),
                   (SELECT count(*) FROM inlines WHERE reason_class = 'other')""";
    static final String TREES = """
            SELECT (SELECT value FROM counters WHERE name = 'inline_trees'),
                   count(DISTINCT compile_id) FILTER (NOT tree_exact), count(*), sum(callee_bytes)
            FROM inlines WHERE callee_bytes_source = 'table:token'""";

    private TestLake lake;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        lake = new TestLake(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "shapes-opt-net10, 1519, 45|45|0|5120|4419|146|93|2|8",
        "shapes-tiered-net10, 8857, 122|122|59|16596|14790|250|150|4|7",
        "shapes-tiered-net8, 8341, 112|112|56|9728|8114|72|73|3|8",
        "shapes-tiered-net6, 3598, 80|80|27|10400|8991|276|92|4|6",
        "bulk-uri-net10-default, 31594, 1087|1087|0|340096|316684|9566|5505|291|138",
        "bulk-uri-net8, 26590, 1059|1059|0|321584|299153|7396|5039|212|187",
        "bulk-xml-net10-killed, 25018, 1035|1034|0|278216|256211|7170|4309|222|75"
    })
    void theRowsAndTheCountersAddUpToTheEvents(String trace, long events, String figures) {
        assertAddsUp(lake, Traces.path(trace), events, figures);
    }

    static void assertAddsUp(TestLake lake, Path trace, long events, String figures) {
        lake.ingest(trace);

        assertThat(lake.row(COUNTERS)).isEqualTo(events + "|0|" + figures);
        assertThat(lake.row(ROWS)).isEqualTo(figures);
        assertThat(lake.row(FAULTS)).isEqualTo("0|0|0|0|0|0");
        assertThat(lake.row("SELECT complete, status FROM runs, files"))
                .isEqualTo(trace.getFileName().toString().contains("killed") ? "false|partial" : "true|ok");
    }

    @Test
    void aLossyTraceSaysSoAndHoldsOnlyWholeCompilations() {
        lake.ingest(Traces.path("bulk-uri-net10-dropped"));
        String shapes = """
                SELECT full_name, signature, c.bytecode_bytes, inline_count, refusal_count
                FROM compilations c JOIN methods USING (run_id, method_id) WHERE status = 'ok'""";
        List<String> kept = lake.rows(shapes);

        assertThat(lake.row(COUNTERS)).isEqualTo("12355|19239|476|477|0|144988|134861|3409|2160|102|86");
        assertThat(lake.row(FAULTS)).isEqualTo("0|0|0|0|0|0");
        assertThat(lake.row("SELECT complete, status, message FROM runs, files"))
                .startsWith("false|partial|")
                .contains("lost 19239 events");
        assertThat(lake.row("SELECT count(jit_time_ns), count(inline_count) FROM compilations WHERE status <> 'ok'"))
                .isEqualTo("0|0");

        // The same program, recorded without loss, made the same decisions.
        String lossy = lake.row("SELECT run_id FROM runs");
        lake.ingest(Traces.path("bulk-uri-net10-default"));
        assertThat(kept)
                .filteredOn(row -> !row.startsWith("dynamicClass"))
                .hasSizeGreaterThan(450)
                .isSubsetOf(lake.rows(shapes + " AND run_id <> '" + lossy + "'"));
    }

    @ParameterizedTest
    @CsvSource({
        "shapes-opt-net10, 10, 32|0|141|5137",
        "shapes-tiered-net10, 10, 109|0|245|7759",
        "bulk-uri-net8, 8, 1043|300|7391|189710"
    })
    void theTreesHaveTheCountedNodesAndSizes(String trace, int version, String figures) {
        lake.ingest(IngestOptions.defaults().withIlSizes(List.of(Traces.sizes(version))), Traces.path(trace));

        assertThat(lake.row(TREES)).isEqualTo(figures);
    }

    /** Without IL, only an OSR compilation shows that the JIT instrumented a Tier0 method: here one of 46. */
    @Test
    void tiersAndSamplesAreAsCounted() {
        lake.ingest(Traces.path("shapes-tiered-net10"));

        assertThat(lake.rows("SELECT tier, tier_name, is_osr, count(*) FROM compilations GROUP BY ALL ORDER BY 1"))
                .containsExactly(
                        "1|MinOpts|false|1",
                        "2|FullOpts|false|15",
                        "3|Tier0 (probes unknown)|false|45",
                        "4|Tier1|false|29",
                        "5|Tier1-OSR|true|1",
                        "6|Instrumented Tier0|false|27",
                        "7|Instrumented Tier1|false|4");
        assertThat(lake.rows("SELECT key = 'alloc', sum(value) FROM counters WHERE name = 'sample_count' GROUP BY 1"))
                .containsExactlyInAnyOrder("true|100", "false|768");
        assertThat(lake.rows("""
                SELECT kind = 'alloc', sum(self_weight) FROM (
                    SELECT kind, self_weight FROM samples
                    UNION ALL SELECT key, value FROM counters WHERE name = 'sample_weight_of_recorder') GROUP BY 1""")).containsExactlyInAnyOrder("true|10622432", "false|768");
        // The program allocates in one loop, and otherwise sleeps.
        assertThat(lake.rows("""
                SELECT arg_max(full_name, self_weight) FROM samples JOIN methods USING (method_id)
                WHERE kind <> 'cpu' GROUP BY kind ORDER BY kind""")).containsExactly("Shapes.P::Main", "System.Threading.Thread::Sleep");
        assertThat(lake.row("SELECT runtime, runtime_version, instrumentation FROM runs"))
                .isEqualTo("coreclr|10.0.12|nettrace+sampler");
    }

    /** Six compilations run within others; with them counted twice, the sum would be 676,597,503. */
    @Test
    void selfTimesAddUpToTheTimeOfTheOutermostCompilations() {
        lake.ingest(Traces.path("bulk-uri-net10-default"));

        assertThat(lake.row("SELECT sum(jit_time_ns), count(DISTINCT method_id) FROM compilations"))
                .isEqualTo("674479932|1087");
    }
}
