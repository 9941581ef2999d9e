package dev.jitlake.ingest.dotnet.nettrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Traces of {@code Warm.cs} against its source, and against the JIT's own lists with and without the tracing. */
class WarmTest {
    private static final Path WARM = Traces.FIXTURES.resolve("warm");
    private static final Pattern LISTED = Pattern.compile("compiled .*?:([^:(\\[]+)[(\\[].* \\[(.*), IL size=(\\d+)");

    private static TestLake lake;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        lake = new TestLake(folder);
        lake.ingest(WARM.resolve("net8"), WARM.resolve("net10"));
    }

    private static List<String> rows(int version, String columns, String rest) {
        return lake.rows("SELECT " + columns + " FROM (SELECT run_id FROM runs WHERE runtime_version LIKE '" + version
                + ".%') JOIN " + rest);
    }

    /** Each line as its name, its IL size and whether it is instrumented. */
    private static List<String> listed(String file) throws IOException {
        return LISTED.matcher(Files.readString(WARM.resolve(file)))
                .results()
                .map(line -> line.group(1) + "|" + line.group(3) + "|"
                        + line.group(2).startsWith("Instrumented"))
                .toList();
    }

    private static List<String> stored(int version, String condition) {
        return rows(
                version,
                "method_name, c.bytecode_bytes, tier_name LIKE 'Instrumented%'",
                "compilations c USING (run_id) JOIN methods USING (run_id, method_id) WHERE " + condition);
    }

    /** On .NET 10 the tracing is the first to need one helper that the program needs too. */
    @ParameterizedTest
    @CsvSource({"8,", "10,GetThreadStaticsBase|18"})
    void withoutTheRecordersTheMethodsAreThoseOfAnUntracedRun(int version, String shared) throws IOException {
        // How far a method gets through the tiers depends on the clock.
        UnaryOperator<String> method = line -> line.substring(0, line.lastIndexOf('|'));

        assertThat(stored(version, "regime = 'natural'").stream().map(method))
                .hasSameElementsAs(listed("net" + version + "-untraced.txt").stream()
                        .map(method)
                        .filter(line -> !line.equals(shared))
                        .toList());
        assertThat(stored(version, "regime = 'recorder'")).hasSizeGreaterThan(10);
    }

    /** The events call Main and the first Compute plain Tier0. */
    @ParameterizedTest
    @ValueSource(ints = {8, 10})
    void whatTheJitListsAsInstrumentedIsStoredSo(int version) throws IOException {
        assertThat(stored(version, "tier_name LIKE 'Instrumented%'"))
                .contains("Main|131|true")
                .containsExactlyInAnyOrderElementsOf(listed("net" + version + "-traced.txt").stream()
                        .filter(line -> line.endsWith("true"))
                        .toList());
        assertThat(stored(version, "tier_name LIKE '%unknown%'")).isEmpty();
    }

    /** With either knob at 5,000, the program lost that knob's refusal and no other. */
    @ParameterizedTest
    @ValueSource(ints = {8, 10})
    void aRefusalForSizeNamesTheKnobThatLiftsIt(int version) {
        assertThat(rows(version, "method_name, limit_flag", """
                inlines i USING (run_id) JOIN methods m ON m.run_id = i.run_id AND method_id = callee_id
                WHERE type_name = 'Warm' AND reason = 'too many il bytes' ORDER BY callee_bytes"""))
                .containsExactly(
                        "Describe|none", "Medium|JitExtDefaultPolicyMaxIL", "Large|JitExtDefaultPolicyMaxILProf");
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 10})
    void sleepingThreadsAreNoCpuSamples(int version) {
        assertThat(rows(version, "kind, full_name", """
                samples USING (run_id) JOIN methods USING (run_id, method_id) WHERE kind <> 'alloc'
                GROUP BY kind, full_name
                QUALIFY sum(self_weight) > 0.9 * sum(sum(self_weight)) OVER (PARTITION BY kind) ORDER BY kind"""))
                .containsExactly("cpu|Warm::Compute", "native|System.Threading.Thread::Sleep");
        // Describing the runtime's events allocates half a megabyte.
        assertThat(rows(version, "value > 400000", """
                counters USING (run_id) WHERE name = 'sample_weight_of_recorder' AND key = 'alloc'""")).containsExactly("true");
    }
}
