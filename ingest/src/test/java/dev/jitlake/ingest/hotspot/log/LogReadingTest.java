package dev.jitlake.ingest.hotspot.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real logs, each alone. The expected figures were counted by a separate script, or are counted here by line. */
class LogReadingTest {
    private static TestLake lake;

    @BeforeAll
    static void ingestAllLogs(@TempDir Path folder) throws IOException {
        lake = new TestLake(folder);
        try (Stream<Path> files = Files.walk(Fixtures.HOTSPOT)) {
            lake.ingest(
                    files.filter(file -> file.toString().endsWith(".log.zst")).toArray(Path[]::new));
        }
    }

    private static String of(String log) {
        return "run_id = (SELECT run_id FROM files WHERE path LIKE '%/" + log + ".log.zst')";
    }

    @ParameterizedTest
    @CsvSource({
        "zoo-8,       228,  11545,  162072,   358,   377",
        "zoo-11,     1047,  59992, 1167800,  2587,  2257",
        "zoo-17,     1205,  64249, 1237016,  2707,  2489",
        "zoo-21,     1312,  77675, 1332680,  3057,  3015",
        "zoo-25,     1071,  41840, 1220416,  2580,  2084",
        "javac-17,   2147, 128109, 3339448,  8727,  6328",
        "javac-25,   4210, 249795, 7873664, 20646, 13768",
        "bulk-17-c2,  342,  13080,   84824,   178,   345",
        "c1only-17,    79,   2223,   27664,   132,    78"
    })
    void totalsEqualTheIndependentCount(String log, int compilations, int bytes, int code, int inlined, int verdicts) {
        long refused = verdicts - supersededVirtualCalls(Fixtures.text(log + ".log"));

        assertThat(lake.row(
                        "SELECT count(*), sum(bytecode_bytes), sum(code_bytes), sum(inline_count), sum(refusal_count)"
                                + " FROM compilations WHERE status = 'ok' AND " + of(log)))
                .isEqualTo(compilations + "|" + bytes + "|" + code + "|" + inlined + "|" + refused);
        assertThat(lake.row("SELECT count(*) FILTER (outcome = 'inlined'), count(*) FILTER (outcome = 'refused')"
                        + " FROM inlines JOIN compilations USING (run_id, compile_id) WHERE status = 'ok' AND "
                        + of(log)))
                .isEqualTo(inlined + "|" + refused);
    }

    @ParameterizedTest
    @ValueSource(strings = {"zoo-8", "zoo-11", "zoo-17", "zoo-21", "zoo-25", "javac-17", "javac-25"})
    void receiversAndEliminationsEqualACountByLine(String log) {
        Pattern profile =
                Pattern.compile("^<call .* count='(\\d+)' .* receiver_count='(\\d+)'(?:.* receiver2_count='(\\d+)')?");
        Map<String, Long> total = new TreeMap<>();
        Map<String, Long> attempt = new TreeMap<>();
        for (String line : Fixtures.text(log + ".log").lines().toList()) {
            Matcher call = line.contains(" receiver=") ? profile.matcher(line) : null;
            if (call != null && call.find()) {
                long count = Long.parseLong(call.group(1));
                String morphism = call.group(3) == null
                        ? "monomorphic"
                        : count == Long.parseLong(call.group(2)) + Long.parseLong(call.group(3))
                                ? "bimorphic"
                                : "megamorphic";
                attempt.merge(morphism, 1L, Long::sum);
                attempt.merge("calls", count, Long::sum);
            } else if (line.startsWith("<eliminate_") && !line.contains("'unlock'")) {
                attempt.merge(line.contains("'Nested'") ? "nested_lock" : line.split("[_ ]", -1)[1], 1L, Long::sum);
            } else if (line.startsWith("<task_done success='1'")) {
                attempt.forEach((key, n) -> total.merge(key, n, Long::sum));
            } else if (line.startsWith("<task ") || line.startsWith("<failure ")) {
                attempt.clear();
            }
        }

        assertThat(lake.rows("""
                        SELECT key, sum(n) FROM (
                            SELECT run_id, compile_id, morphism AS key, 1 AS n FROM receivers WHERE place = 1
                            UNION ALL SELECT run_id, compile_id, 'calls', receiver_count FROM receivers
                            UNION ALL SELECT run_id, compile_id, kind, 1 FROM eliminations)
                        JOIN compilations USING (run_id, compile_id)
                        WHERE status = 'ok' AND %s GROUP BY key ORDER BY key""".formatted(of(log))))
                .hasSizeGreaterThan(4)
                .isEqualTo(total.entrySet().stream()
                        .map(count -> count.getKey() + "|" + count.getValue())
                        .toList());
    }

    @Test
    void theArmsOfACallNeverHaveMoreThanItsCount() {
        assertThat(lake.row("""
                        SELECT count(*) FILTER (arms = 2) > 200, count(*) FILTER (calls > site OR (arms = 2 AND calls <> site))
                        FROM (SELECT count(call_count) AS arms, sum(call_count) AS calls,
                                     max(coalesce(site_count, call_count)) AS site
                              FROM receivers r
                              JOIN inlines i ON i.run_id = r.run_id AND i.compile_id = r.compile_id AND i.ordinal = arm_ordinal
                              GROUP BY r.run_id, r.compile_id, r.ordinal)""")).isEqualTo("true|0");
    }

    @Test
    void anEliminationLiesInItsMethodsBodyAndOnlyC2sLogCountsThem() {
        assertThat(lake.row("""
                        SELECT count(*) > 40, count(*) FILTER (i.callee_id <> e.method_id OR i.depth + 1 <> e.depth)
                        FROM eliminations e
                        JOIN inlines i ON i.run_id = e.run_id AND i.compile_id = e.compile_id AND i.ordinal = e.parent_ordinal""")).isEqualTo("true|0");
        assertThat(lake.rows("SELECT DISTINCT compiler, status FROM compilations WHERE elimination_count IS NOT NULL"))
                .containsExactly("c2|ok");
    }

    /** The independent count still has the {@code virtual call} at each site that was later devirtualized. */
    private static long supersededVirtualCalls(String log) {
        long count = 0;
        for (String task : log.replaceAll("(?s)<fragment>.*?</fragment>", "").split("</task>")) {
            Deque<String> path = new ArrayDeque<>();
            Set<String> virtualSites = new HashSet<>();
            for (String line : task.substring(Math.max(0, task.lastIndexOf("<failure reason='retry")))
                    .split("\n")) {
                String[] quoted = line.split("'");
                if (line.startsWith("<parse ")) {
                    path.push(quoted[1] + "@");
                } else if (line.startsWith("</parse")) {
                    path.pop();
                } else if (line.startsWith("<bc ") && !path.isEmpty()) {
                    path.push(path.pop().replaceFirst("@.*", "@" + quoted[3]));
                } else if (line.startsWith("<inline_fail reason='virtual call'")) {
                    virtualSites.add(String.join(" ", path));
                }
            }
            Matcher late =
                    Pattern.compile("(?s)inline_id='0'>(.*?)</late_inline>").matcher(task);
            late.region(Math.max(0, task.lastIndexOf("<failure reason='retry")), task.length());
            while (late.find()) {
                String site = late.group(1)
                        .replaceAll("\n<jvms bci='([0-9]+)' method='([0-9]+)'/>", " $2@$1")
                        .strip();
                count += virtualSites.contains(site) ? 1 : 0;
            }
        }
        return count;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "badbytes-25",
                "bailout-25",
                "bulk-25-c1",
                "bulk-25-xcomp-70",
                "c2only-25",
                "javac-17",
                "zoo-8",
                "zoo-21"
            })
    void statusesAndDeoptsEqualTheLineCounts(String name) {
        String log = Fixtures.text(name + ".log");
        long ok = Fixtures.countLines(log, "<task_done success='1'");
        long stale = Fixtures.countLines(log, "<failure reason='stale task'");

        assertThat(lake.row("SELECT count(*) FILTER (status = 'ok'), count(*) FILTER (status = 'stale'),"
                        + " count(*) FILTER (status = 'failed'), count(*) FILTER (status = 'wrapper'),"
                        + " count(*) FILTER (regime = 'forced'), count(*) FILTER (status = 'stale' AND jit_time_ns IS NOT NULL),"
                        + " (SELECT count(method_id) FROM deopts WHERE " + of(name) + ") FROM compilations WHERE "
                        + of(name)))
                .isEqualTo(ok + "|" + stale + "|" + (Fixtures.countLines(log, "<task_done success='0'") - stale) + "|"
                        + log.lines()
                                .filter(line -> line.startsWith("<nmethod") && line.contains(" bytes='0'"))
                                .count() + "|"
                        + log.lines()
                                .filter(line -> line.contains("comment='whitebox'"))
                                .count() + "|0|"
                        + Fixtures.countLines(log, "<uncommon_trap thread="));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1084 | 1 mid [1 leaf, 7 leaf], 7 mid [1 leaf, 7 leaf]
            1086 | 1 Zoo$Rc.area, 1 Zoo$Sq.area
            1087 | 1 Zoo$Shape.area (virtual call)
            1088 | 1 Integer.bitCount (intrinsic), 6 Math.max (intrinsic)
            1074 | 11 rec [11 rec (recursive inlining is too deep), 15 leaf], 15 leaf
            1091 | 1 Integer.valueOf [28 Integer.<init> [1 Number.<init> [1 Object.<init>]]], 10 Integer.intValue (accessor)
            1092 | 4 StringBuilder.<init>, 9 StringBuilder.append, 13 StringBuilder.append, 16 StringBuilder.toString, 19 String.length [6 String.coder]
            1093 | 1 medium, 5 huge (hot method too big), 19 medium (too big)
            """)
    void knownTrees(int compileId, String tree) {
        List<String[]> rows = lake
                .rows("SELECT ordinal, coalesce(parent_ordinal, 0), call_offset || ' ' ||"
                        + " CASE type_name WHEN 'Zoo' THEN '' ELSE type_name || '.' END || method_name ||"
                        + " coalesce(' (' || nullif(coalesce(reason, outcome), 'inline (hot)') || ')', '')"
                        + " FROM (FROM inlines WHERE compile_id = " + compileId + " AND " + of("zoo-25") + ") i"
                        + " JOIN methods m ON m.run_id = i.run_id AND method_id = callee_id ORDER BY ordinal")
                .stream()
                .map(row -> row.split("\\|"))
                .toList();

        assertThat(children(rows, "0")).isEqualTo(tree);
    }

    private static String children(List<String[]> rows, String parent) {
        return rows.stream()
                .filter(row -> row[1].equals(parent))
                .map(row -> row[2] + (children(rows, row[0]).isEmpty() ? "" : " [" + children(rows, row[0]) + "]"))
                .collect(Collectors.joining(", "));
    }

    @Test
    void theCurrentSizeGrowsWithEachInline() {
        // sizes inlines medium, of 57 bytes, and refuses huge, of 374.
        assertThat(lake.rows("SELECT callee_bytes, tree_bytes_before - bytecode_bytes FROM inlines"
                        + " JOIN compilations USING (run_id, compile_id) WHERE compile_id = 1093 AND " + of("zoo-25")
                        + " ORDER BY ordinal"))
                .containsExactly("57|0", "374|57", "57|57");
    }

    @Test
    void c2KeepsTheInputsOfItsRules() {
        // From the task's text. The factors are uses / (count * prof_factor): 5451 / 5119 and 90 / (531 * 0.166621).
        String task = "compile_id = 4354 AND " + of("javac-25");
        assertThat(lake.rows("SELECT count_scale, callee_count, callee_compile_id, parse_nodes FROM inlines WHERE "
                        + task + " ORDER BY ordinal"))
                .containsExactly("1.06|32715|258|216", "1.02|539|1206|208", "null|12783|1692|null");
        assertThat(lake.row("SELECT parse_nodes FROM compilations WHERE " + task))
                .isEqualTo("317");
        assertThat(lake.row("SELECT count(*) > 10000, count(coalesce(count_scale, callee_count, callee_compile_id,"
                        + " i.parse_nodes, c.parse_nodes)) FROM inlines i JOIN compilations c"
                        + " USING (run_id, compile_id) WHERE compiler = 'c1'"))
                .isEqualTo("true|0");
    }

    @Test
    void everyRowHangsOnAnInlinedParentWhoseCalleeIsItsCaller() {
        assertThat(lake.row("SELECT count(*) > 100000, count(*) FILTER (NOT i.tree_exact"
                        + " OR i.caller_id IS DISTINCT FROM coalesce(p.callee_id, c.method_id)"
                        + " OR i.depth <> coalesce(p.depth, 0) + 1 OR p.outcome <> 'inlined'),"
                        + " count(*) - count(DISTINCT (run_id, i.compile_id, i.site_id))"
                        + " FROM inlines i JOIN compilations c USING (run_id, compile_id)"
                        + " LEFT JOIN (SELECT * RENAME (run_id AS r) FROM inlines) p"
                        + " ON p.r = i.run_id AND p.compile_id = i.compile_id AND p.ordinal = i.parent_ordinal"))
                .isEqualTo("true|0|0");
    }

    @Test
    void c1SizesAddUpToTheVmsOwnTotal() {
        // They would not with the declared callees that C1 logs with its calls.
        assertThat(lake.row("SELECT count(*) > 10000, count(*) FILTER (inlined_bytes IS DISTINCT FROM vm_inlined_bytes)"
                        + " FROM compilations ANTI JOIN (FROM inlines WHERE reason LIKE 'force%') USING (run_id, compile_id)"
                        + " WHERE compiler = 'c1' AND status = 'ok'"))
                .isEqualTo("true|0");
    }

    @Test
    void retriedCompilesAreCounted() {
        assertThat(lake.rows(
                        "SELECT compile_id FROM compilations WHERE attempts = 2 AND status = 'ok' AND failure_reason IS NULL AND "
                                + of("javac-25") + " ORDER BY 1"))
                .containsExactly("3093", "3100", "3521", "3844", "4205");
    }

    @Test
    void aLateDevirtualizationTakesThePlaceOfTheVirtualCall() {
        assertThat(lake.rows(
                        "SELECT DISTINCT reason_class = 'not direct' FROM inlines i JOIN methods m ON m.run_id = i.run_id"
                                + " AND method_id = caller_id WHERE compile_id IN (2793, 2978) AND call_offset = 128 AND i."
                                + of("javac-25")))
                .containsExactly("false");
    }

    @Test
    void aMissingLevelIsTheRunsHighestTier() {
        String tiers = "SELECT DISTINCT compiler, tier FROM compilations WHERE status = 'ok' AND ";
        assertThat(lake.rows(tiers + of("c1only-17"))).containsExactly("c1|1");
        assertThat(lake.rows(tiers + of("c2only-25"))).containsExactly("c2|4");
        assertThat(lake.rows(tiers + of("zoo-8"))).containsExactlyInAnyOrder("c1|1", "c1|2", "c1|3", "c2|4");
    }

    @Test
    void osrCompilesKeepTheirEntry() {
        assertThat(lake.row(
                        "SELECT is_osr, osr_offset, tier FROM compilations WHERE compile_id = 245 AND " + of("zoo-8")))
                .isEqualTo("true|10|3");
    }

    @Test
    void aFailedCompileHasItsLastReasonAndNoCode() {
        assertThat(lake.row(
                        "SELECT failure_reason, code_bytes, inline_coverage, inline_count FROM compilations WHERE compile_id = 542 AND "
                                + of("bailout-25")))
                .isEqualTo("out of nodes parsing method|null|partial|null");
    }

    @Test
    void aFragmentIsAnUnfinishedCompile() {
        assertThat(lake.row("SELECT compile_id, jit_time_ns FROM compilations WHERE status = 'unfinished' AND "
                        + of("zoo-21")))
                .isEqualTo("1449|null");
        assertThat(lake.row("SELECT complete FROM runs WHERE " + of("zoo-21"))).isEqualTo("true");
    }

    @Test
    void oddNamesAreDecoded() {
        assertThat(lake.rows("SELECT method_name FROM methods WHERE type_name = 'O' || chr(1) || 'd' AND "
                        + of("badbytes-25")))
                .contains("all", "a X b", "c'&\"d", "e\1X(f", "gX\nXh", "m\uD835\uDC9C");
    }

    @Test
    void aMethodHasOneIdOnEveryJdkAndAHiddenClassIsFlagged() {
        assertThat(lake.row(
                        "SELECT count(DISTINCT run_id) >= 5, count(DISTINCT method_id), min(identity), min(signature)"
                                + " FROM methods WHERE full_name = 'Zoo::größe'"))
                .isEqualTo("true|1|exact|(I)I");
        assertThat(
                        lake.rows(
                                "SELECT DISTINCT full_name, identity, is_hidden FROM methods WHERE raw_name LIKE 'Zoo$$Lambda% applyAsInt%'"))
                .containsExactly("Zoo$$Lambda::applyAsInt|ambiguous|true");
    }

    @ParameterizedTest
    @CsvSource({"killed-17/hotspot, 348, 12", "killed-25/hotspot, 1208, 20"})
    void aKilledVmGivesOneRunFromItsThreadFiles(String log, int compilations, int deopts) {
        assertThat(lake.row(
                        "SELECT complete, (SELECT count(*) FROM files WHERE status = 'partial' AND " + of(log) + "),"
                                + " (SELECT count(*) FROM compilations WHERE status = 'ok' AND " + of(log) + "),"
                                + " (SELECT count(*) FROM deopts WHERE " + of(log) + ") FROM runs WHERE " + of(log)))
                .isEqualTo("false|3|" + compilations + "|" + deopts);
    }

    @Test
    void everyReasonHasAClassAndEveryIdAMethod() {
        assertThat(lake.rows("SELECT DISTINCT reason FROM inlines WHERE reason_class = 'other'"))
                .isEmpty();
        assertThat(lake.row(
                        "SELECT count(*) FROM (SELECT run_id, callee_id AS method_id FROM inlines UNION SELECT run_id, caller_id FROM inlines"
                                + " UNION SELECT run_id, method_id FROM compilations UNION SELECT run_id, method_id FROM deopts)"
                                + " ANTI JOIN methods USING (run_id, method_id)"))
                .isEqualTo("0");
    }

    @Test
    void onlyJitFlagsAreKept() {
        assertThat(lake.row("SELECT flags FROM runs WHERE " + of("c1only-17")))
                .isEqualTo("{CompileCommand=exclude Zoo::step, TieredStopAtLevel=1}");
        assertThat(lake.row("SELECT runtime_version FROM runs WHERE " + of("zoo-8")))
                .isEqualTo("1.8.0_472-b08");
    }
}
