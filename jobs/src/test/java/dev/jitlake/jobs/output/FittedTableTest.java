package dev.jitlake.jobs.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.AnswerColumns;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rows are synthetic. */
class FittedTableTest {
    private static final Result SITES = table(
            "host runtime tier callee reason calls n_calls flag",
            new Object[] {"a", "hotspot", 3, "java.util.List::add", "callee is too large", 123456789012L, 7, null},
            new Object[] {"a", "hotspot", 4, "java.awt.List::add", "size 1234 is over the limit 325", 5, 1, null},
            new Object[] {"b", "hotspot", 4, "a.b.AnExceedinglyLongClassName::get", "cold", 6, 2, null});
    private static final AnswerColumns SHOWS = AnswerColumns.of("callee, reason, calls+n_calls, flag", "");

    private static Result table(String names, Object[]... rows) {
        List<String> columns = List.of(names.split(" "));
        return new Result(
                columns,
                Stream.of(rows)
                        .map(row -> new Line(columns, Arrays.asList(row)))
                        .toList(),
                List.of());
    }

    private static String print(Format format, Result result, int width, String... chosen) throws IOException {
        StringWriter out = new StringWriter();
        format.write(result.rows(), out, new Layout(Units.RAW, width).showing(SHOWS, List.of(chosen)));
        return out.toString();
    }

    @Test
    void groupsStandAboveTheirRowsAndNamesStayDistinct() throws IOException {
        assertThat(print(Format.TABLE, SITES, 46)).isEqualTo("""
                [hotspot]
                host  callee               reason
                ----  -------------------  -------------------
                [tier=3]
                a     List::add            callee is too large
                [tier=4]
                a     List::add #2         size 1234 is over
                                           the limit 325
                b     AnExceedingly…::get  cold
                Left out: calls, n_calls. Left out, all NULL:
                  flag. Choose with --columns A,B or --columns
                  all.
                """);
    }

    @Test
    void aNameLosesWhatSaysLeastFirst() throws IOException {
        Result names = table(
                "callee",
                new Object[] {"System.Span`1[System.Char]::.ctor"},
                new Object[] {"a.Pattern::slice(Ljava/lang/String;II)Ljava/lang/String;"},
                new Object[] {"a.JCTree$JCMethodDecl::accept"});

        assertThat(print(Format.TABLE, names, 22).lines().skip(2))
                .containsExactly("Span`1[Char]::.ctor", "Pattern::slice(…)", "…JCMethodDecl::accept");
    }

    @Test
    void atAnyWidthLinesFitAndAFigureIsWholeAndHasItsN() throws IOException {
        for (int width = 30; width < 130; width++) {
            List<String> lines = print(Format.TABLE, SITES, width).lines().toList();
            String heading = lines.get(lines.get(0).startsWith("[") ? 1 : 0);

            for (String line : lines) {
                assertThat(line).hasSizeLessThanOrEqualTo(width);
            }
            assertThat(heading.contains(" calls"))
                    .isEqualTo(heading.contains("n_calls"))
                    .isEqualTo(lines.toString().contains("123456789012"));
        }
        assertThat(print(Format.TABLE, SITES, 130)).isEqualTo(print(Format.TABLE, SITES, Integer.MAX_VALUE));
    }

    @Test
    void aGroupThatBeginsAfterTheMeasuredRowsIsTold() throws IOException {
        Result many = table(
                "tier callee a_column_that_leaves_no_room",
                IntStream.rangeClosed(0, 10_001)
                        .mapToObj(row -> new Object[] {row <= 10_000 ? 3 : 4, "A::b", row})
                        .toArray(Object[][]::new));

        assertThat(print(Format.TABLE, many, 30)).contains("-\n[tier=3]\nA::b\n", "A::b\n[tier=4]\nA::b\nLeft out");
    }

    @Test
    void dataKeepsAllColumnsUnlessSomeAreChosen() throws IOException {
        assertThat(print(Format.CSV, SITES, 30)).startsWith("host,runtime,tier,callee,reason,calls,n_calls,flag\n");
        assertThat(print(Format.CSV, SITES, 30, "all")).isEqualTo(print(Format.CSV, SITES, 30));
        assertThat(print(Format.CSV, SITES.withoutEmpty("flag"), 30, "n_calls", "flag", "tier"))
                .isEqualTo("n_calls,flag,tier\n7,,3\n1,,4\n2,,4\n");
        assertThat(print(Format.TABLE, SITES, 40, "callee")).contains("a.b.AnExceedinglyLongClassName::get");
        assertThatThrownBy(() -> print(Format.JSON, SITES, 30, "raeson"))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("'raeson'", "did you mean reason?", "host, runtime, tier, callee");
    }

    @Test
    void everyBuiltInJobNamesItsAnsweringColumns() {
        assertThat(Jobs.builtIn())
                .allSatisfy(
                        job -> assertThat(job.shows().names()).as(job.name()).isNotEmpty());
    }
}
