package dev.jitlake.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.SyntheticLake;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Outcome;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rows here are synthetic: the build "old" refuses a call that "new" inlines, and each is one commit. */
class JitlakeTest {
    @TempDir
    static Path folder;

    private static Jitlake lake;

    @BeforeAll
    static void open() {
        SyntheticLake rows = new SyntheticLake(folder);
        for (String build : List.of("old", "new")) {
            rows.run(build).labels.put("build", build);
            rows.compile("A::a");
            rows.decide(Outcome.INLINED, "B::small", 5, null).callOffset = 1;
            rows.decide(build.equals("new") ? Outcome.INLINED : Outcome.REFUSED, "B::large", 40, null).callOffset = 7;
            rows.commit();
        }
        lake = Jitlake.open(folder);
    }

    @AfterAll
    static void close() {
        lake.close();
    }

    @Test
    void columnsComeTyped() {
        Table table = lake.sql("""
                SELECT outcome, sum(callee_bytes) AS bytes, avg(callee_bytes) AS mean, 1.50 AS decimal, 9007199254740993 AS id
                FROM inlines GROUP BY ALL ORDER BY 1""");
        assertThat(table.size()).isEqualTo(2);
        assertThat(table.texts("outcome")).containsExactly("inlined", "refused");
        assertThat(table.longs("bytes")).containsExactly(50, 40);
        assertThat(table.longs("id")).containsOnly(9007199254740993L);
        assertThat(table.doubles("mean")).containsExactly(50 / 3.0, 40);
        assertThat(table.doubles("decimal")).containsOnly(1.5);
        assertThat(table.filter("mean", 40).select("bytes", "outcome").toString())
                .containsPattern("bytes +outcome")
                .containsPattern("40 +refused")
                .doesNotContain("inlined");
    }

    @Test
    void nothingIsConvertedSilently() {
        Table table = lake.sql("FROM (VALUES (1, 0.5, '7'), (NULL, 2.0, NULL)) t(n, half, word)");
        refuses(() -> table.longs("n"), "column n has NULL at index 1");
        refuses(() -> table.doubles("n"), "column n has NULL at index 1");
        refuses(() -> table.longs("half"), "the number 0.5 at index 0, which is not a whole number");
        refuses(() -> table.doubles("word", 0), "the text '7' at index 0, which is not a number");
        refuses(() -> table.texts("n"), "not a text");
        refuses(() -> table.filter("n", "1"), "cannot equal the text '1'");
        refuses(() -> table.longs("m"), "there is no column 'm'");
        refuses(() -> lake.sql("SELECT 1 AS a, 2 AS a").longs("a"), "several columns");
        refuses(() -> lake.sql("SELECT 9223372036854775807::HUGEINT + 1 AS a").longs("a"), "64 bits");
        assertThat(table.doubles("n", Double.NaN)).containsExactly(1, Double.NaN);
        assertThat(table.texts("word")).containsExactly("7", null);
        assertThat(table.withoutNulls("n").longs("n")).containsExactly(1);
    }

    @Test
    void tablesWithTheSameColumnsJoin() {
        Table one = lake.sql("SELECT 1 AS n");
        assertThat(Table.concat(List.of(lake.sql("SELECT 2 AS n"), one)).longs("n"))
                .containsExactly(2, 1);
        refuses(() -> Table.concat(List.of(one, lake.sql("SELECT 1 AS m"))), "the same columns");
        refuses(() -> Table.concat(List.of()), "at least one");
    }

    @Test
    void aSelectionNarrowsOnlyItself() {
        Jitlake old = lake.where("build=old");
        assertThat(old.run("costliest-callees", Map.of("top", 1)).texts("callee"))
                .containsExactly("B::small");
        assertThat(lake.run("costliest-callees", Map.of("top", 1)).texts("callee"))
                .containsExactly("B::large");
        assertThat(old.where("runtime=hotspot").where().sql("FROM runs").texts("run_id"))
                .containsExactly("old");
        refuses(() -> old.where("build=new"), "no run has build=new");
    }

    @Test
    void aQueryRunsAtOnceAndItsTableOutlivesTheLake() {
        refuses(() -> lake.sql("SELECT nothing FROM runs"), "nothing");
        Table runs;
        InlineTrees trees;
        try (Jitlake first = Jitlake.open(folder, "1")) {
            first.sql("CREATE TABLE kept AS FROM runs");
            runs = first.sql("FROM kept");
            trees = first.tree("A::a");
        }
        assertThat(runs.select("run_id").texts("run_id")).containsExactly("old");
        assertThat(trees.table().texts("outcome")).containsExactly("inlined", "refused");
    }

    @Test
    void treesTakeTheCommandsOptions() {
        assertThat(lake.tree("a", Map.of("compiler", "C2", "limit", 1)).toString())
                .contains("└─ @7 B::large (40 B)", "note: Showing 1 of 2 trees");
        assertThat(lake.tree("a", Map.of("base", "build=old", "head", "build=new"))
                        .toString())
                .contains("B::large (40 B)  refused → inlined");
        refuses(() -> lake.tree("a", Map.of("pattern", "b")), "no option 'pattern'");
        refuses(() -> lake.tree("a", Map.of("limit", 0)), "1 or more");
        refuses(() -> lake.tree("a", Map.of("base", "build=old")), "go together");
    }

    @Test
    void noInternalTypeShowsInTheApi() {
        assertThat(Stream.of(Jitlake.class, Table.class, InlineTrees.class, MethodStory.class)
                        .flatMap(type -> Stream.of(type.getMethods()))
                        .map(Method::toGenericString))
                .noneMatch(signature -> signature.matches(".*dev\\.jitlake\\.(?!api\\.).*"));
    }

    private static void refuses(ThrowingCallable call, String why) {
        assertThatThrownBy(call).isInstanceOf(JitlakeException.class).hasMessageContaining(why);
    }
}
