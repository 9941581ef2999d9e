package dev.jitlake.jobs.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.jobs.session.Analysis;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs under a Turkish locale, which has both a decimal comma and its own upper case. */
class FormatTest {
    private static final Locale USUAL = Locale.getDefault();
    private static Analysis analysis;

    @BeforeAll
    static void open(@TempDir Path folder) {
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        SyntheticLake lake = new SyntheticLake(folder);
        lake.run("r");
        analysis = lake.open();
    }

    @AfterAll
    static void close() {
        Locale.setDefault(USUAL);
        analysis.close();
    }

    private static String print(Format format, String sql) throws IOException {
        StringWriter out = new StringWriter();
        format.write(analysis.stream(sql).rows(), out);
        return out.toString();
    }

    @Test
    void csvKeepsNumbersExactAndFormulasInert() throws IOException {
        assertThat(print(
                        Format.CSV,
                        "SELECT -9223372036854775807 AS \"=id\", -0.5e0 a, '=1+1' b, '-x' c, ' @y' d, 'p,\"q\"' e,"
                                + " NULL f, '' g, 'x;+1' h"))
                .isEqualTo(
                        "'=id,a,b,c,d,e,f,g,h\n-9223372036854775807,-0.5,'=1+1,'-x,' @y,\"p,\"\"q\"\"\",,\"\",\"x;+1\"\n");
    }

    @Test
    void jsonKeepsNumbersExactAndNestsMaps() throws IOException {
        assertThat(print(
                        Format.JSON,
                        "SELECT 9223372036854775807 id, 1 id, MAP {'k': '\"'} m, [1.5, NULL] l, {'a': true} s,"
                                + " 'nan'::DOUBLE x, chr(155) c"))
                .isEqualTo("[\n{\"id\":9223372036854775807,\"id_1\":1,\"m\":{\"k\":\"\\\"\"},\"l\":[1.5,null],"
                        + "\"s\":{\"a\":true},\"x\":\"NaN\",\"c\":\"\\u009b\"}\n]\n");
        assertThat(print(Format.JSON, "SELECT 1 WHERE false")).isEqualTo("[]\n");
    }

    @Test
    void aTableAlignsAndShowsControlCharactersAsEscapes() throws IOException {
        assertThat(print(Format.TABLE, "FROM (VALUES (chr(27) || '[2J' || chr(10), 1 / 3), ('b', NULL)) t(name, x)"))
                .isEqualTo("name              x\n-----------  ------\n\\u001b[2J\\n  0.3333\nb              NULL\n");
        assertThat(print(Format.TABLE, "FROM range(5000)").lines())
                .hasSize(5002)
                .endsWith(" 4999");
    }

    @Test
    void humanUnitsGoByTheColumnsNameAndKeepSmallSizesExact() throws IOException {
        String sql = "FROM (VALUES (1234567, 8001, 1234567, 1234567), (-2500, -1234567, 1, NULL), (NULL, 0, 2, 3))"
                + " t(jit_time_ns, code_bytes, compile_id, n_code_bytes)";
        StringWriter out = new StringWriter();
        Format.TABLE.write(analysis.stream(sql).rows(), out, Layout.PLAIN.with(Units.HUMAN));
        assertThat(out.toString()).isEqualTo("""
                jit_time_ns  code_bytes  compile_id  n_code_bytes
                -----------  ----------  ----------  ------------
                    1.23 ms     8,001 B     1234567       1234567
                    -2.5 µs    -1.23 MB           1          NULL
                       NULL         0 B           2             3
                """);
    }

    @Test
    void aTableWiderThanTheLineIsCutIntoBlocksOfColumns() throws IOException {
        String sql = "FROM (VALUES ('a', 1, 'far too long for a line'), ('b', 22, 'x')) t(name, count, note)";
        StringWriter out = new StringWriter();
        Format.TABLE.write(analysis.stream(sql).rows(), out, new Layout(Units.RAW, 14));
        assertThat(out.toString()).isEqualTo("""
                #  name  count
                -  ----  -----
                1  a         1
                2  b        22

                #  note
                -  -----------------------
                1  far too long for a line
                2  x
                """);
    }

    @Test
    void markdownKeepsNamesAsText() throws IOException {
        assertThat(print(Format.MARKDOWN, "SELECT 'A::<init>|' AS a_b, 12 AS n"))
                .isEqualTo("| a_b           |   n |\n| ------------- | --: |\n| A::\\<init\\>\\| |  12 |\n");
    }

    @Test
    void roundingNeverClaimsAllOrNone() {
        assertThat(Text.percent(0.9996)).isEqualTo(">99.9%");
        assertThat(Text.percent(0.996)).isEqualTo("99.6%");
        assertThat(Text.percent(0.0004)).isEqualTo("<0.1%");
        assertThat(Text.duration(999_600)).isEqualTo("1 ms");
    }

    @Test
    void aFailedWriteLeavesTheOldFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("out.parquet"), "old");
        assertThatThrownBy(() -> OutputFile.write(
                        file, draft -> analysis.writeParquet(analysis.stream("SELECT error('no')"), draft)))
                .hasMessageContaining("no");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.parquet");
    }
}
