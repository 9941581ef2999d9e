package dev.jitlake.ingest.dotnet.nettrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.TestLake;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Traces of {@code Shapes.cs} against what its source says. */
class ShapesTest {
    private static final String OPTIMIZED = "runtime_version = '10.0.12' AND instrumentation = 'nettrace'";

    private static TestLake lake;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        lake = new TestLake(folder);
        lake.ingest(
                IngestOptions.defaults().withAssemblies(List.of(Traces.SIZES)),
                Traces.path("shapes-opt-net10"),
                Traces.path("shapes-tiered-net10"),
                Traces.path("shapes-tiered-net8"),
                Traces.path("shapes-tiered-net6"));
    }

    private static List<String> decisions(String run, String root, String columns) {
        return lake.rows(
                "SELECT m.method_name, " + columns + """
                 FROM inlines i JOIN compilations c USING (run_id, compile_id) JOIN runs USING (run_id)
                JOIN methods r ON r.run_id = c.run_id AND r.method_id = c.method_id
                JOIN methods m ON m.run_id = c.run_id AND m.method_id = callee_id
                WHERE r.full_name = 'Shapes.P::""" + root + "' AND " + run + " ORDER BY compile_id, ordinal");
    }

    @Test
    void theTreeIsThatOfTheSource() {
        assertThat(decisions(OPTIMIZED, "Tree", "outcome, parent_ordinal, depth, callee_bytes, tree_bytes_before"))
                .containsExactly(
                        "Top|inlined|null|1|14|21",
                        "Never|refused|1|2|4|35",
                        "Mid|inlined|1|2|16|35",
                        "Leaf|inlined|3|3|4|51",
                        "Leaf|inlined|3|3|4|55",
                        "Mid|inlined|null|1|16|59",
                        "Leaf|inlined|6|2|4|75",
                        "Leaf|inlined|6|2|4|79",
                        "Leaf|inlined|null|1|4|83");
        assertThat(decisions(OPTIMIZED, "Tree", "tree_exact, call_offset, site_exact, inlined_bytes, inline_count"))
                .allMatch(row -> row.endsWith("|true|null|false|66|8"));
    }

    /** A load takes one byte, a call five, and an addition or a constant one. */
    @Test
    void dotnet8GivesTheOffsets() {
        assertThat(decisions("runtime_version = '8.0.15' AND site_exact", "Tree", "call_offset"))
                .containsExactly("Top|1", "Mid|1", "Leaf|1", "Leaf|9", "Mid|7", "Leaf|1", "Leaf|9", "Leaf|14");
    }

    @Test
    void withoutATreeNoParentIsMadeUp() {
        assertThat(decisions(
                        "runtime_version = '6.0.36' AND outcome = 'inlined'",
                        "Tree",
                        "depth, caller_id, tree_exact, callee_bytes_source"))
                .hasSize(8)
                .allMatch(row -> row.endsWith("|null|null|false|assembly:signature"));
    }

    @Test
    void overloadsAreToldApartBySignature() {
        for (String run : List.of(OPTIMIZED, "runtime_version = '6.0.36'")) {
            assertThat(decisions(run, "Overloads", "m.signature, callee_bytes"))
                    .containsExactly("Over|int32  (int32)|4", "Over|int64  (int64)|8");
        }
    }

    @Test
    void aCachedRefusalHasItsCause() {
        assertThat(decisions(OPTIMIZED, "Refusals", "reason, cached_cause, reason_class, callee_bytes"))
                .containsExactly(
                        "Locked|is synchronized|null|not inlineable|2",
                        "Big|too many il bytes|null|too large|188",
                        "Big|noinline per IL/cached result|too many il bytes|too large|188",
                        "Area|target not direct|null|not direct|null",
                        "Guarded|has exception handling|null|exception|14");
        assertThat(decisions(OPTIMIZED + " AND outcome = 'refused'", "Tree", "cached_cause, reason_class"))
                .containsExactly("Never|marked NoInlining|annotation");
    }

    @Test
    void aMethodHasOneIdOnEveryRuntimeAsRootAndAsCallee() {
        assertThat(lake.row("""
                SELECT count(*), count(DISTINCT method_id), min(identity), min(module), min(token), min(namespace), min(type_name)
                FROM methods WHERE full_name = 'Shapes.P::Leaf'""")).isEqualTo("4|1|exact|Shapes.dll|" + 0x06000009 + "|Shapes|P");
        assertThat(lake.row("SELECT count(*) FROM methods WHERE method_name = 'Größe'"))
                .isEqualTo("4");
    }

    @Test
    void instantiationsAndDynamicMethodsStayApart() {
        String roots = "SELECT count(*), count(DISTINCT method_id), min(identity), bool_and(is_hidden)"
                + " FROM compilations JOIN methods USING (run_id, method_id) JOIN runs USING (run_id) WHERE "
                + OPTIMIZED;

        // The two reference types share their code.
        assertThat(lake.row(roots + " AND method_name = 'Shared'")).isEqualTo("3|3|ambiguous|false");
        assertThat(lake.row(roots + " AND type_name = 'dynamicClass'")).isEqualTo("13|13|ambiguous|true");
        assertThat(decisions(OPTIMIZED + " AND m.method_name = 'Get'", "Generics", "m.type_name, m.instantiation"))
                .containsExactly("Get|Box`1|System.Int32", "Get|Box`1|System.__Canon");
    }

    @Test
    void tailCallsHaveTheirKindOrReason() {
        assertThat(lake.rows("""
                SELECT method_name, succeeded, t.kind, reason, is_explicit FROM tail_calls t JOIN runs USING (run_id)
                JOIN methods m ON m.run_id = t.run_id AND m.method_id = callee_id
                WHERE method_name IN ('Rec', 'ByRef', 'IndexOfAnyCore') AND\s""" + OPTIMIZED + " ORDER BY 1"))
                .containsExactly(
                        "ByRef|false|null|Caller is marked as NoInlining|false",
                        "IndexOfAnyCore|true|jump|null|false",
                        "Rec|true|loop|null|false");
    }

    @Test
    void idsRiseWithTimeAcrossThreads() {
        assertThat(lake.row("""
                SELECT count(*) FILTER (before > started_ns), count(before) FROM (
                    SELECT started_ns, lag(started_ns) OVER (PARTITION BY run_id ORDER BY compile_id) AS before FROM compilations)""")).isEqualTo("0|" + (45 + 122 + 112 + 80 - 4));
    }
}
