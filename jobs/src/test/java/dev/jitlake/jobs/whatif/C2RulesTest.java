package dev.jitlake.jobs.whatif;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Synthetic calls that C2 refused as too big, at a limit that admits their size. Only the later rules can still refuse them. */
class C2RulesTest {
    private static final Map<String, String> RAISED = Map.of("MaxInlineSize", "70");

    @ParameterizedTest
    @CsvSource({
        // JDK, call count, scale, the callee's count, its code, whether it is inlined
        "17, 50, , 251, , true",
        "17, 50, , 250, , false",
        "17, 50, , 250, 7, true",
        "17, , , 5000, , true",
        "21, , , 5000, , false",
        "25, , , 5000, , false",
        "25, 90, , 100, , true",
        "25, 80, , 5000, , false",
        "25, 80, 1.1, 5000, , true"
    })
    void countsDecideByTheRulesOfTheRelease(
            String jdk, Long calls, Double scale, long invocations, Long code, boolean isInlined) {
        Site site = refused(
                "run",
                "call_count",
                calls,
                "count_scale",
                scale,
                "callee_count",
                invocations,
                "callee_compile_id",
                code);

        assertThat(inlines(Settings.of(jdk, RAISED), site, 0, 0)).isEqualTo(isInlined);
    }

    /** No other rule on counts applies to a constructor. */
    @ParameterizedTest
    @CsvSource({"17, 1, false", "17, 2, true", "25, 1, false", "25, 2, true"})
    void aCalleeThatNeverRanStaysRefused(String jdk, long invocations, boolean isInlined) {
        Site site = refused("<init>", "callee_count", invocations);

        assertThat(inlines(Settings.of(jdk, RAISED), site, 0, 0)).isEqualTo(isInlined);
    }

    /** A cold callee may have a quarter of InlineSmallCode, which is 2,500 with tiers and 1,000 without. */
    @ParameterizedTest
    @CsvSource({"true, 7, 500, true", "true, 7, 900, false", "false, 7, 500, false", "true, , 900, true"})
    void theCodeThatTheLogNamesCounts(String tiered, Long code, int codeBytes, boolean isInlined) {
        Site site = refused("run", "call_count", 50L, "callee_count", 5000L, "callee_compile_id", code);
        Settings settings = Settings.of("17", Map.of("MaxInlineSize", "70", "TieredCompilation", tiered));

        assertThat(inlines(settings, site, codeBytes, 0)).isEqualTo(isInlined);
    }

    @Test
    void theLoggedNodesEndATree() {
        Site site = refused("run", "call_count", 500L, "callee_count", 5000L);

        assertThat(inlines(Settings.of("25", RAISED), site, 0, 18_000)).isTrue();
        assertThat(inlines(Settings.of("25", RAISED), site, 0, 18_001)).isFalse();
    }

    /** @param nodes those of a body that the root has inlined before */
    private static boolean inlines(Settings settings, Site site, int codeBytes, int nodes) {
        CodeCache code = new CodeCache(settings);
        Cost cost = new Cost(0, codeBytes, 0);
        code.install(
                new Compilation(7, 0, null, new Site(site.callee, 50, 0), "c2", 4, "natural", false, true, cost),
                codeBytes);
        Site root = new Site(Method.UNNAMED, 10, nodes + 100);
        Site earlier = new Site(Method.UNNAMED, 10, nodes);
        root.add(earlier);
        root.shareOutNodes();
        Frame frame = new Frame(root);
        new Frame(frame, earlier).finish(earlier);
        return new Inliner(new C2Rules(settings, code).inOrder()).inlines(site, frame);
    }

    /** A callee of 50 bytes, in a caller that ran 10,000 times. */
    private static Site refused(String name, Object... cells) {
        Method callee = new Method(line("holder", "a.B", "method_name", name));
        List<Object> all = new ArrayList<>(
                List.of("callee_bytes", 50L, "outcome", "refused", "reason", "too big", "caller_count", 10_000L));
        Collections.addAll(all, cells);
        return new Site(callee, line(all.toArray()));
    }

    private static Line line(Object... namesAndValues) {
        Map<String, Object> cells = new HashMap<>();
        String unset = "signature bytecode_bytes stack_slots is_exact is_throwable too_much_stack is_barred call_count"
                + " count_scale callee_compile_id parse_nodes";
        List.of(unset.split(" ")).forEach(column -> cells.put(column, null));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            cells.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return new Line(new ArrayList<>(cells.keySet()), new ArrayList<>(cells.values()));
    }
}
