package dev.jitlake.ingest.dotnet.text;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import dev.jitlake.ingest.dotnet.WithLake;
import dev.jitlake.ingest.dotnet.listing.Outline;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a checked JIT prints. Every input here is synthetic, and the expected rows were read off the files. */
class SyntheticTextTest extends WithLake {
    private static final String TREE = """
            SELECT ordinal, parent_ordinal, depth, call_offset, outcome, m.full_name, callee_bytes, reason
            FROM inlines LEFT JOIN methods m ON method_id = callee_id WHERE compile_id = %s ORDER BY ordinal""";
    private static final String COMPILATIONS = """
            SELECT full_name, c.bytecode_bytes, code_bytes, jit_time_ns, inline_count, refusal_count, inline_coverage
            FROM compilations c JOIN methods USING (method_id) ORDER BY compile_id""";
    private static final String TIED = """
            SELECT version, hot_bytes, il_bytes, ordinal, full_name FROM inline_trials t
            JOIN inlines i ON i.compile_id = t.compile_id AND ordinal = inline_ordinal
            JOIN methods ON method_id = callee_id ORDER BY version""";

    private String ingest(String text) {
        lake.ingest(Texts.write(folder.resolve("dump.txt"), text));
        return lake.row("SELECT status, message FROM files WHERE member IS NULL");
    }

    @Test
    void aRowOfVersionZeroDescribesTheRootAndAnyOtherTheLastInline() {
        lake.ingest(Texts.SYNTHETIC.resolve("sweep"));

        assertThat(lake.rows("""
                SELECT inline_limit, version, root_il_bytes, root_is_force_inline, il_bytes, is_force_inline, hot_bytes,
                       jit_time_ns, features['SizeEstimate'], features['CallsiteFrequency'], policy
                FROM inline_trials WHERE root_token = '060001E2' ORDER BY version"""))
                .containsExactly(
                        "0|0|12|true|null|null|40|90000|40.0|null|ModelPolicy",
                        "1|1|null|null|4|false|33|95000|36.0|4.0|ModelPolicy");
        assertThat(lake.row("SELECT count(*), count(DISTINCT series), count(compile_id) FROM inline_trials"))
                .isEqualTo("10|1|10");
        assertThat(
                        lake.row(
                                "SELECT count(*), count(DISTINCT (run_id, method_id)), sum(code_bytes), min(time_source) FROM compilations"))
                .isEqualTo("10|10|488|inline_data");
        assertThat(lake.rows("SELECT DISTINCT status, message FROM files")).containsExactly("ok|null");
    }

    @Test
    void aSeriesIsATargetOrAFolder() {
        Texts.write(folder.resolve("a/JitInlineLimit=0/err.txt"), Texts.synthetic("sweep/limit-0.txt"));
        Texts.write(folder.resolve("a/JitInlineLimit=1/err.txt"), Texts.synthetic("sweep/limit-1.txt"));
        Texts.write(folder.resolve("target=App/x/err.txt"), Texts.synthetic("sweep/limit-2.txt"));
        lake.ingest(folder);

        assertThat(lake.rows("SELECT series, count(*) FROM inline_trials GROUP BY ALL"))
                .containsExactlyInAnyOrder(folder.resolve("a") + "|9", "App|1");
    }

    @Test
    void aSweepAppendedToOneFileIsOneRunForEachLimit() {
        ingest(Texts.synthetic("sweep/limit-0.txt")
                + Texts.synthetic("sweep/limit-1.txt")
                + Texts.synthetic("sweep/limit-2.txt"));

        assertThat(
                        lake.rows(
                                "SELECT flags['JitInlineLimit'], count(*) FROM inline_trials JOIN runs USING (run_id) GROUP BY run_id, 1"))
                .containsExactlyInAnyOrder("0|5", "1|4", "2|1");
    }

    @Test
    void columnsAreFoundByName() {
        assertThat(ingest("""
                *** Inline Data: Policy=DefaultPolicy JitInlineLimit=-1 ***
                Method,Version,JitTime,ColdSize,HotSize,
                06000042,2,17,3,12,
                """)).isEqualTo("ok|null");

        assertThat(
                        lake.row(
                                "SELECT inline_limit, version, hot_bytes, cold_bytes, jit_time_ns, il_bytes, cardinality(features) FROM inline_trials"))
                .isEqualTo("null|2|12|3|17000|null|0");
    }

    @Test
    void treesOfEveryLayoutReadAlike() {
        assertThat(ingest(Texts.synthetic("trees.txt"))).isEqualTo("ok|null");

        assertThat(lake.rows(COMPILATIONS))
                .containsExactly(
                        "Shapes.P::Early|null|null|null|1|1|all",
                        "Shapes.P::Middle|null|null|null|2|2|all",
                        "Shapes.P::Verbose|null|null|null|1|1|all",
                        "Shapes.P::Short|null|null|null|1|1|all",
                        "Shapes.P::Leaf|null|null|null|0|0|all");
        assertThat(lake.rows("SELECT full_name FROM inlines JOIN methods ON method_id = callee_id WHERE is_guarded"))
                .containsExactly("Shapes.Square::Area", "Shapes.Square::Area");
        assertThat(lake.rows(TREE.formatted("2")))
                .containsExactly(
                        "1|null|1|null|refused|null|null|target not direct",
                        "2|null|1|1|inlined|Shapes.P::Top|null|below ALWAYS_INLINE size",
                        "3|2|2|7|refused|Shapes.P::Big|null|noinline per IL/cached result",
                        "4|2|2|12|inlined|Shapes.Square::Area|null|profitable inline");
        assertThat(lake.rows(TREE.formatted("3")))
                .last()
                .isEqualTo("2|null|1|109|refused|Shapes.P::Wide|null|unprofitable inline");
        assertThat(lake.rows("SELECT reason, reason_class FROM inlines WHERE compile_id = 4 ORDER BY ordinal"))
                .containsExactly("profitable inline|accepted", "a reason of a later release|other");
        assertThat(lake.row("SELECT cached_cause, reason_class FROM inlines WHERE cached_cause IS NOT NULL"))
                .isEqualTo("too many il bytes|too large");
        assertThat(lake.row("SELECT count(*) FROM methods WHERE method_name = 'Top'"))
                .isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDataRowIsTiedToTheNodeWithItsOrdinal(boolean inOneStream) {
        if (inOneStream) {
            ingest(Texts.synthetic("tied.err.txt") + Texts.synthetic("tied.out.txt"));
        } else {
            lake.ingest(Texts.SYNTHETIC.resolve("tied.out.txt"), Texts.SYNTHETIC.resolve("tied.err.txt"));
        }

        // The third inline is not the last line of its tree.
        assertThat(lake.rows(TIED)).containsExactly("3|61|16|3|Shapes.P::Mid");
        assertThat(lake.rows("SELECT ordinal, callee_bytes FROM inlines WHERE callee_bytes IS NOT NULL"))
                .containsExactly("3|16");
        assertThat(lake.rows(COMPILATIONS))
                .containsExactly(
                        "Shapes.P::Leaf|4|4|20000|0|0|all",
                        "Shapes.P::Tree|null|66|310000|3|1|all",
                        "06000020|2|9|12000|0|null|none");
    }

    @Test
    void theDataFormGivesEveryInlineItsValues() {
        assertThat(ingest(Texts.synthetic("data-trees.txt"))).isEqualTo("ok|null");

        assertThat(lake.rows(TIED))
                .containsExactly("1|null|16|1|Shapes.P::Mid", "2|null|4|2|Shapes.P::Leaf", "3|88|70|3|Shapes.P::Add");
        assertThat(lake.row("SELECT inlined_bytes, code_bytes, inline_coverage FROM compilations"))
                .isEqualTo("90|88|successes");
    }

    @Test
    void theFirstDataFormsCountedFromZero() {
        ingest(Texts.synthetic("data-trees.txt")
                .replace(" 1,\"", " 0,\"")
                .replace(" 2,\"", " 1,\"")
                .replace(" 3,\"", " 2,\""));

        assertThat(lake.rows(TIED)).hasSize(3).last().isEqualTo("3|88|70|3|Shapes.P::Add");
    }

    @Test
    void theTreeBeforeASecondBannerIsOfTheSecondProcess() {
        String process = Texts.synthetic("data-trees.txt");
        ingest(process + process.replace("3,88,0,400", "3,88,0,444"));

        assertThat(lake.rows("SELECT inlined_bytes, jit_time_ns FROM compilations"))
                .containsExactlyInAnyOrder("90|400000", "90|444000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"as printed", "on one line", "in decimal"})
    void xmlGivesTreesAndRows(String how) {
        String xml = Texts.synthetic("forest.xml");
        assertThat(ingest(
                        switch (how) {
                            case "on one line" -> xml.replaceAll(">\\s+<", "><");
                            case "in decimal" ->
                                xml.replace(">06000009<", ">100663305<").replace(">0600000d<", ">100663309<");
                            default -> xml;
                        }))
                .isEqualTo("ok|null");

        assertThat(lake.rows(COMPILATIONS))
                .containsExactly("<Main>b__0|null|4|20000|0|0|all", "Tree|null|66|310000|2|1|all");
        assertThat(lake.rows(TREE.formatted("2")))
                .containsExactly(
                        "1|null|1|null|refused|06000016|null|too many il bytes",
                        "2|null|1|6|inlined|0600000B|null|below ALWAYS_INLINE size",
                        "3|2|2|1|inlined|<Main>b__0|4|below ALWAYS_INLINE size");
        assertThat(
                        lake.rows(
                                "SELECT root_token, version, hot_bytes, inline_ordinal, policy FROM inline_trials ORDER BY version"))
                .containsExactly("06000009|0|4|null|ModelPolicy", "0600000D|2|61|3|ModelPolicy");
    }

    @Test
    void xmlOf2021HasNamesAndSizes() {
        assertThat(ingest(Texts.synthetic("forest-2021.xml"))).startsWith("ok|the XML lacks its closing tags");

        assertThat(lake.rows(TREE.formatted("1")))
                .element(1)
                .isEqualTo("2|1|2|3|refused|Shapes.P::Big|188|too many il bytes");
        assertThat(lake.rows(TIED)).containsExactly("1|null|23|1|Shapes.P::Top", "2|61|4|3|Shapes.P::Leaf");
        assertThat(lake.row("SELECT inlined_bytes FROM compilations")).isEqualTo("27");
    }

    @Test
    void xmlNamesAreUnescapedAndAnEarlyRefusalHasNoSize() {
        ingest(Texts.synthetic("forest-2021.xml")
                .replace("Shapes.P:Big(int)", "Shapes.P+[]c:[Main]b__0_0(int#)")
                .replace("<ILSize>188<", "<ILSize>0<"));

        assertThat(lake.rows(TREE.formatted("1")))
                .element(1)
                .isEqualTo("2|1|2|3|refused|Shapes.P+<>c::<Main>b__0_0|null|too many il bytes");
    }

    @Test
    void xmlWithoutARefusalMayHaveLeftThemOut() {
        ingest(Texts.synthetic("forest.xml").replaceAll("(?s)<FailedInline>.*</FailedInline>", ""));

        assertThat(lake.rows("SELECT DISTINCT inline_coverage, refusal_count FROM compilations"))
                .containsExactly("successes|null");
    }

    @Test
    void eachXmlDocumentIsAProcess() {
        ingest(Texts.synthetic("forest-2021.xml") + Texts.synthetic("forest.xml"));

        assertThat(lake.rows("SELECT count(*) FROM compilations GROUP BY run_id"))
                .containsExactlyInAnyOrder("1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sweep/limit-0.txt", "trees.txt", "forest.xml", "research.csv"})
    void windowsRedirectionReadsTheSame(String name, @TempDir Path elsewhere) {
        Path file = Texts.write(folder.resolve("dump"), Texts.synthetic(name));
        lake.ingest(file);
        TestLake windows = new TestLake(elsewhere);
        windows.ingest(
                Fixtures.write(file, ("\uFEFF" + Texts.synthetic(name).replace("\n", "\r\n")).getBytes(UTF_16LE)));

        assertThat(lake.row("SELECT count(*) FROM runs")).isEqualTo("1");
        assertThat(windows.digest()).isEqualTo(lake.digest());
    }

    @Test
    void aResearchFileSurvivesASpreadsheet() {
        String saved = Texts.synthetic("research.csv")
                .replace(',', ';')
                .replaceAll("(?<=[0-9])\\.(?=[0-9])", ",")
                .replace("060001E2", "6,00E+06")
                .replace("06000001", "6000001");

        assertThat(ingest("Results;;\n" + saved + ";;;;\n")).startsWith("ok|no root_token in 1 row");
        assertThat(
                        lake.rows(
                                "SELECT benchmark, root_token, size_delta_bytes, time_delta_ns, features['InstRetiredPct'] FROM inline_trials"))
                .containsExactly(
                        "Sort.exe|06000001|-14|-45000|-0.52",
                        "Sort.exe|null|-28|1000|-4.63",
                        "Größe.exe|06000001|120|1096000|0.25");
    }

    @Test
    void aRowThatOtherOutputBrokeIntoIsLeftOutAndNamed() {
        assertThat(ingest(Texts.synthetic("sweep/limit-0.txt")
                        .replace("060001E2,0,40,0,90", "060001E2,0,4Loading\n0,0,90")))
                .startsWith("partial|line 5: a row has 3 values for 12 columns");
        assertThat(lake.row("SELECT count(*), sum(hot_bytes) FROM inline_trials"))
                .isEqualTo("4|151");
    }

    @Test
    void aTreeThatOtherOutputBrokeIntoHasNoTotals() {
        assertThat(ingest(Texts.synthetic("tied.out.txt").replace("    [3 ", "Hello\n    [3 ")))
                .startsWith("partial|line 6: other output has broken into an inline tree");
        assertThat(lake.rows(COMPILATIONS)).last().isEqualTo("Shapes.P::Tree|null|null|null|null|null|partial");
    }

    @Test
    void coloursChangeNothing() {
        String coloured = Texts.synthetic("trees.txt").replaceAll("(?m)^.+$", "\u001B[31;1m$0\u001B[0m");

        assertThat(ingest(coloured)).isEqualTo("ok|null");
        assertThat(lake.row("SELECT count(*) FROM inlines")).isEqualTo("10");
    }

    @Test
    void aFileWithNoSoundRowIsRejected() {
        assertThat(ingest("Method,Version,HotSize\n06000001,one,12\n"))
                .isEqualTo("rejected|line 2: Version is 'one', not a whole number in plain digits; no row can be read");
    }

    @Test
    void proseAboutTheFormatsIsSkipped() {
        assertThat(
                        ingest(
                                "Inlines into hot methods are listed.\nThe root is <InlineForest>, with a Method, a Version and a HotSize.\n"))
                .startsWith("skipped|");
    }

    @Test
    void aDumpIsFoundAfterMuchOtherOutput() {
        assertThat(ingest("Compiling a method\n".repeat(50_000) + Texts.synthetic("sweep/limit-2.txt")))
                .isEqualTo("ok|null");
    }

    @Test
    void aLineWithoutEndIsRefused() {
        assertThat(ingest(Texts.synthetic("sweep/limit-2.txt") + "9".repeat(5 << 20)))
                .matches("rejected\\|line 4: .*the limit");
    }

    @Test
    void tooManyProcessesAreRefused() {
        assertThat(ingest("1: JIT compiled A:B() [Tier0, IL size=1, code size=1]\n".repeat(Outline.MAX_PROCESSES + 1)))
                .matches("rejected\\|line 10001: .*the limit");
    }

    @Test
    void aBottomlessTreeIsRefused() {
        assertThat(ingest("<InlineForest>\n<Method>\n" + "<Inline>\n".repeat(100_000)))
                .matches("rejected\\|line 1027: .*the limit.*");
    }

    @Test
    void aResearchFileWithRenamedColumnsKeepsItsOutcomesOutOfTheFeatures() {
        String text = Texts.synthetic("research.csv");
        int end = text.indexOf('\n');
        String header =
                text.substring(0, end).replaceAll("(?<=[a-z])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);

        assertThat(ingest(header + text.substring(end))).isEqualTo("ok|null");
        assertThat(lake.row(
                        "SELECT hot_bytes, size_delta_bytes, features['ModelCodeSizeEstimate'], cardinality(features)"
                                + " FROM inline_trials WHERE version = 2"))
                .isEqualTo("245|-28|-72.0|4");
    }

    @Test
    void anEstimateWithAThousandsPointIsNotTakenForAFraction() {
        assertThat(ingest(Texts.synthetic("research.csv").replace(',', ';').replace(";1310;", ";1.310;")))
                .startsWith("partial|line 4: ModelCodeSizeEstimate is '1.310'");
    }

    @Test
    void aSummaryThatLacksItsFirstLinesIsPartialAndOneFromAWebPageIsRead() {
        assertThat(ingest("   3: JIT compiled A:b() [Tier0, IL size=7, code size=9]\n".replace(' ', '\u00A0')))
                .isEqualTo("partial|the summary's numbering shows 2 missing lines");
        assertThat(lake.row("SELECT bytecode_bytes, code_bytes FROM compilations"))
                .isEqualTo("7|9");
    }
}
