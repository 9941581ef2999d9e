package dev.jitlake.ingest.graal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.schemas.FileStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real traces of {@code fixtures/graal}. */
class GraalTest {
    private static final Path GRAAL = Fixtures.HOME.resolve("fixtures/graal");
    private static final String TEXT = new String(Fixtures.unpack(GRAAL.resolve("graal.txt.zst")), ISO_8859_1);

    private static final String SITES = """
            FROM inlines i JOIN compilations c USING (run_id, compile_id)
            JOIN methods m ON m.run_id = i.run_id AND m.method_id = callee_id WHERE compiler = 'jvmci'\s""";
    private static final String OF_WORK = SITES + "AND compile_id = 174 ";

    @TempDir
    static Path folder;

    private static TestLake all;

    private static TestLake lakeOf(String name, String... files) {
        TestLake lake = new TestLake(folder.resolve(name));
        lake.ingest(Stream.of(files).map(GRAAL::resolve).toArray(Path[]::new));
        return lake;
    }

    @BeforeAll
    static void ingest() {
        all = lakeOf("all", "graal.log.zst", "graal.jfr.zst", "graal.txt.zst");
    }

    @Test
    void eachProfileOfTheLogGivesReceiversAndATypeSwitchArms() {
        int profiles = TEXT.split("\"profiledTypes\"", -1).length - 1;
        int types = TEXT.split("\"concreteMethodName\"", -1).length - 1;

        assertThat(all.row("SELECT count(*) FILTER (place = 1), count(type_name), round(sum(share), 9)::INT,"
                        + " min(morphism), max(morphism) FROM receivers"))
                .isEqualTo(profiles + "|" + types + "|" + profiles + "|megamorphic|megamorphic");
        assertThat(all.rows("SELECT DISTINCT full_name " + SITES + "AND is_guarded ORDER BY 1"))
                .containsExactly("Shapes$Dot::area", "Shapes$Square::area", "Shapes$Strip::area");
    }

    @Test
    void aTreeHasTheShapeOfC2s() {
        assertThat(all.rows("SELECT depth, call_offset, full_name, signature, callee_bytes, outcome, reason_class "
                        + OF_WORK + "AND (depth = 1 OR method_name <> 'fib') ORDER BY ordinal"))
                .containsExactly(
                        "1|1|Shapes$Square::area|()I|10|inlined|accepted",
                        "2|1|Shapes$Square::side|()I|5|inlined|accepted",
                        "2|5|Shapes$Square::side|()I|5|inlined|accepted",
                        "1|1|Shapes$Strip::area|()I|5|inlined|accepted",
                        "1|1|Shapes$Dot::area|()I|2|inlined|accepted",
                        "1|9|Shapes$$Lambda::applyAsInt|(I)I|5|inlined|accepted",
                        "2|1|Shapes::lambda$main$0|(I)I|4|inlined|accepted",
                        "1|18|Shapes::twice|(J)J|4|inlined|accepted",
                        "1|43|Shapes::mix|(I)I|52|refused|unexplained",
                        "1|53|Shapes::kept|(I)I|4|refused|not inlineable",
                        "1|61|Shapes::fib|(I)I|23|inlined|accepted",
                        "1|66|java.lang.Object::clone|()Ljava/lang/Object;|0|intrinsic|intrinsic",
                        "1|79|Shapes$Crate::content|()Ljava/lang/Object;|5|inlined|accepted",
                        "2|1|Shapes$Crate::content|()LShapes$Crate;|2|inlined|accepted");
        assertThat(all.row("SELECT reason, reason_detail " + OF_WORK + "AND call_offset = 9"))
                .isEqualTo("trivial|relevance=1.999756, probability=1.000000, bonus=1.000000, nodes=7");
    }

    @Test
    void theInlinesAreThoseOfTraceInlining() {
        long accepted = TEXT.lines()
                .filter(line -> line.contains(": yes, ") && !line.contains("Replace with graph."))
                .filter(line -> !line.contains(" at java.lang.Object.clone()"))
                .count();

        assertThat(all.row("SELECT count(*), sum(inline_count), count(intrinsic_count) FROM compilations"
                        + " WHERE compiler = 'jvmci' AND inline_coverage <> 'none'"))
                .isEqualTo(TEXT.lines().filter(line -> line.startsWith("{")).count() + "|" + accepted + "|0");
        assertThat(all.rows("SELECT reason FROM inlines WHERE reason_class = 'other'"))
                .isEmpty();
    }

    @Test
    void graalCompilingItselfIsNotTheProgram() {
        assertThat(all.rows("""
                        SELECT DISTINCT namespace, regime FROM compilations JOIN methods USING (run_id, method_id)
                        WHERE status = 'ok' ORDER BY ALL"""))
                .containsExactly("|natural", "jdk.graal.compiler.graph|recorder", "org.graalvm.collections|recorder");
    }

    @Test
    void onlyOptionsThatSteerAreKept() {
        assertThat(all.rows(
                        "SELECT * FROM (SELECT unnest(map_keys(flags)) AS flag FROM runs) WHERE flag LIKE 'graal%'"))
                .containsExactly("graal.MaximumInliningSize");
        assertThat(all.row("SELECT jit_settings['graal.MaximumInliningSize'], instrumentation FROM runs"))
                .isEqualTo("250|log+jfr+graal");
    }

    @Test
    void namesAndReasonsLoseWhatDiffersFromSiteToSite() {
        PrintedMethod form =
                PrintedMethod.parse("java.lang.invoke.LambdaForm$ttuvAYgB0k6DgOcL7VqDM6.invoke(Object, int[][])");
        JvmType hidden = JvmType.of("java.lang.invoke.LambdaForm$DMH/0x0000000081247400");

        assertThat(form.is(JvmMethod.of(hidden, "invoke", "(Ljava/lang/Object;[[I)V")))
                .isTrue();
        assertThat(form.is(JvmMethod.of(hidden, "invoke", "(Ljava/lang/Object;[I)V")))
                .isFalse();
        assertThat(Verdict.of(false, "inlining megamorphic calls is disabled (2 types, 0.5 % not recorded types)")
                        .isNotDirect())
                .isTrue();
        assertThat(Verdict.of(false, "relevance-based (relevance=0.1, nodes=57 > 30.0)")
                        .reasonClass())
                .isEqualTo("too large");
        assertThat(Verdict.of(true, "inline (hot)").reason()).isEqualTo("inline (hot)");
    }

    @Test
    @Tag("slow")
    void theFilesJoinInAnyOrderAndInEitherForm() {
        List<String> files = List.of("threads/0_16.zst", "graal.jfr.zst", "threads/0_17.zst", "graal.log.zst");
        files.forEach(file -> lakeOf("forward", file));
        List.of(3, 2, 1, 0).forEach(at -> lakeOf("backward", files.get(at)));
        TestLake both = lakeOf("both", "graal.log.zst", "graal.jfr.zst", "graal.txt.zst", "threads");

        assertThat(new TestLake(folder.resolve("forward")).digest()).isEqualTo(all.digest());
        assertThat(new TestLake(folder.resolve("backward")).digest()).isEqualTo(all.digest());
        assertThat(both.digest()).isEqualTo(all.digest());
    }

    @Test
    @Tag("slow")
    void eitherPartnerGivesTheSameSitesAndAnotherProcessIsNone() {
        String sites = "SELECT site_id, site_exact, outcome " + OF_WORK + "ORDER BY ordinal";
        TestLake withLog = lakeOf("log", "graal.log.zst", "threads");

        assertThat(withLog.rows(sites)).isEqualTo(all.rows(sites));
        assertThat(lakeOf("jfr", "graal.jfr.zst", "threads").rows(sites)).isEqualTo(all.rows(sites));
        assertThat(lakeOf("other", "c2.log.zst", "graal.txt.zst").rows("SELECT instrumentation FROM runs ORDER BY 1"))
                .containsExactly("graal", "log");
    }

    @Test
    @Tag("slow")
    void aLogTakesNoDecisionFromItsRecording() {
        String decisions = "SELECT compile_id, ordinal, callee_id, outcome, inline_coverage " + SITES + "ORDER BY 1, 2";
        TestLake recorded = lakeOf("recorded", "graal.jfr.zst");

        assertThat(lakeOf("logged", "graal.log.zst", "graal.jfr.zst").rows(decisions))
                .isNotEmpty()
                .isEqualTo(recorded.rows(decisions));
        assertThat(recorded.rows("SELECT reason " + OF_WORK + "AND method_name = 'kept'"))
                .containsExactly("it is marked non-inlinable");
        assertThat(recorded.rows("""
                        SELECT DISTINCT regime FROM compilations JOIN methods USING (run_id, method_id)
                        WHERE namespace LIKE '%graal%'""")).containsExactly("recorder");
    }

    @Test
    @Tag("slow")
    void aloneItsMethodsAreExactWhereClassFilesLeaveNoDoubt() {
        String outcomes = "SELECT compile_id, is_osr, ordinal, depth, full_name, outcome " + SITES + "ORDER BY 1, 3";
        TestLake alone = lakeOf("alone", "threads");
        Path classes = folder.resolve("classes");
        ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "-d", classes.toString(), GRAAL + "/Shapes.java");
        TestLake sized = new TestLake(folder.resolve("sized"));
        sized.ingest(IngestOptions.defaults().withClasspath(List.of(classes.toString())), GRAAL.resolve("threads"));

        assertThat(alone.rows(outcomes)).isEqualTo(all.rows(outcomes));
        assertThat(alone.rows("SELECT DISTINCT identity, site_exact " + SITES)).containsExactly("name_only|false");
        assertThat(alone.row("SELECT count(*) FROM runs")).isEqualTo("1");
        assertThat(sized.rows("SELECT method_name, identity, site_exact, callee_bytes_source " + OF_WORK
                        + "AND call_offset IN (18, 79) AND depth = 1 ORDER BY ordinal"))
                .containsExactly("twice|exact|true|classpath", "content|name_only|false|null");
    }

    @Test
    @Tag("slow")
    void thePidThatACaptureAddsTellsEqualLogsApart() {
        String pid = all.row("SELECT pid FROM runs");
        TestLake lake = new TestLake(folder.resolve("signed"));

        lake.ingest(
                GRAAL.resolve("graal.log.zst"),
                Fixtures.write(folder.resolve("c/one"), "Graal's log of process " + pid + " at 1\n" + TEXT),
                Fixtures.write(folder.resolve("c/two"), "Graal's log of process 1" + pid + " at 2\n" + TEXT));

        assertThat(lake.rows("SELECT instrumentation, right(path, 3) FROM runs JOIN files USING (run_id)"
                        + " WHERE format = 'graal-log' ORDER BY 2"))
                .containsExactly("log+graal|one", "graal|two");
    }

    @Test
    void aCutLogKeepsItsWholeTreesAndAJoinedOneIsRejected() {
        String cut = TEXT.substring(0, TEXT.indexOf("\"callsiteBci\"", TEXT.indexOf("\"compilationId\":\"174\"")));
        long whole = cut.lines().filter(line -> line.startsWith("{")).count() - 1;
        TestLake lake = new TestLake(folder.resolve("damaged"));

        IngestSummary summary = lake.ingest(
                Fixtures.write(folder.resolve("a/cut"), cut.replace("\n", "\r\n")),
                Fixtures.write(folder.resolve("b/twice"), TEXT + TEXT));

        assertThat(summary.count(FileStatus.PARTIAL)).isOne();
        assertThat(lake.row("SELECT count(*) FROM compilations")).isEqualTo(Long.toString(whole));
        assertThat(lake.row("SELECT message FROM files WHERE status = 'rejected'"))
                .contains("several processes wrote to this file");
    }
}
