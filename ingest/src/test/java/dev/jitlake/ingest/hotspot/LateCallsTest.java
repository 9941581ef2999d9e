package dev.jitlake.ingest.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The calls on which C2's first verdict is not its last word, in four traces of one run of {@code Late.java}. */
class LateCallsTest {
    private static TestLake lake;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        lake = TestLake.apart(
                folder,
                Stream.of("log", "jfr", "xlog.txt", "print.txt")
                        .map(kind -> Fixtures.path("../hotspot-late/late-25." + kind))
                        .toList());
    }

    private static String ofC2(String format, String columns, String root) {
        return "SELECT " + columns + " FROM compilations c JOIN methods r USING (run_id, method_id)"
                + " LEFT JOIN inlines i USING (run_id, compile_id)"
                + " LEFT JOIN methods m ON m.run_id = c.run_id AND m.method_id = i.callee_id"
                + " WHERE c.run_id IN (SELECT run_id FROM files WHERE format = '" + format + "')"
                + " AND compiler = 'c2' AND r.full_name = '" + root + "'";
    }

    /** From the log's text: the {@code <parse>} elements below the root's. */
    private static String bodiesOf(String root) {
        List<String> tasks = Stream.of(
                        Fixtures.text("../hotspot-late/late-25.log").split("<task "))
                .skip(1)
                .filter(task -> task.matches("(?s)compile_id='\\d+' method='" + root.replace("::", " ") + " .*"))
                .filter(task -> task.contains("<regalloc"))
                .toList();
        assertThat(tasks).hasSize(1);
        return Long.toString(Fixtures.countLines(tasks.get(0), "<parse ") - 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hotspot-log", "jfr", "hotspot-xlog", "hotspot-print"})
    void theCallsOfAReplacedChainAreNoInlines(String format) {
        assertThat(lake.rows(ofC2(format, "m.method_name, outcome, reason_class", "Late::chain") + " ORDER BY ordinal"))
                .containsExactly(
                        "<init>|intrinsic|replaced",
                        "append|intrinsic|replaced",
                        "append|intrinsic|replaced",
                        "toString|intrinsic|replaced");
        for (String root : List.of("Late::chain", "Late::buffer", "Late::escaping", "Late::mixed", "Late::usedBox")) {
            assertThat(lake.row(ofC2(format, "DISTINCT inline_count", root)))
                    .as(root)
                    .isEqualTo(bodiesOf(root));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hotspot-log", "hotspot-print"})
    void aBoxThatIsNotNeededIsNoInline(String format) {
        assertThat(lake.row(ofC2(format, "inlined_bytes, m.method_name, reason_class", "Late::unusedBox")))
                .isEqualTo("0|valueOf|replaced");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hotspot-log", "hotspot-xlog", "hotspot-print"})
    void anIntrinsicWithAPredicateIsOneRow(String format) {
        assertThat(lake.row(ofC2(format, "inline_coverage, inline_count, outcome", "Late::digest")
                        + " AND m.method_name = 'implCompressMultiBlock0'"))
                .isEqualTo("all|" + bodiesOf("Late::digest") + "|intrinsic");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hotspot-log", "hotspot-print"})
    void aCallThatIsDevirtualizedLateIsVirtualNoMore(String format) {
        assertThat(lake.row(
                        ofC2(format, "m.full_name, outcome, reason_class", "Late::devirtualized") + " AND depth = 2"))
                .isEqualTo("Late$A::size|called|bound late");
    }

    @Test
    void everyLineAndReasonIsKnown() {
        assertThat(lake.rows("SELECT reason FROM inlines WHERE reason_class = 'other'"))
                .isEmpty();
        assertThat(lake.rows("SELECT value FROM counters WHERE name = 'text_lines_unreadable' AND value > 0"))
                .isEmpty();
    }
}
