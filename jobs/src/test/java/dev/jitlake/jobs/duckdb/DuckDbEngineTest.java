package dev.jitlake.jobs.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.jobs.engine.Engine;
import dev.jitlake.jobs.engine.Query;
import dev.jitlake.jobs.engine.Values;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.schemas.JitlakeException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Streamed results, and errors as the author of a query sees them. */
class DuckDbEngineTest {
    /** The rows before the error are far more than DuckDB buffers. */
    private static final String LATE = "SELECT i, -i, 2 * i,\n  CAST(if(i < 400000, '1', 'late') AS INT) FROM %s";

    @AutoClose
    private static final Engine ENGINE = new DuckDbEngine("200MB");

    @TempDir
    Path folder;

    @Test
    void aResultTooLargeForAnyMemoryStartsToFlow() {
        try (Rows rows = ENGINE.query(Query.of("SELECT i, MAP {'k': i} FROM range(1000000000000) t(i)"))) {
            assertThat(rows.next()).startsWith(0L);
            assertThat(rows.next()).startsWith(1L);
        }
    }

    @Test
    void aWholeResultEndsAndStaysAtItsEnd() {
        try (Rows rows = ENGINE.query(Query.of("SELECT 1"))) {
            assertThat(rows.next()).containsExactly(1);
            assertThat(rows.next()).isNull();
            assertThat(rows.next()).isNull();
        }
    }

    /** The driver ends the rows quietly if the reading thread meets the error, and loses its message on any. */
    @Test
    void anErrorInMidStreamIsNotTakenForTheEnd() {
        Path file = folder.resolve("numbers.parquet");
        ENGINE.writeParquet(Query.of("FROM range(500000) t(i)"), file);
        for (String source : new String[] {"range(500000) t(i)", ENGINE.literal(file.toString())}) {
            String sql = "SELECT 1;\n" + LATE.replace("%s", source);
            try (Rows rows = ENGINE.query(Query.of(sql))) {
                assertThat(rows.next()).isNotNull();
                assertThatThrownBy(() -> readAll(rows))
                        .isInstanceOf(JitlakeException.class)
                        .hasMessageStartingWith("Conversion Error: Could not convert string 'late'")
                        .hasMessageContaining("LINE 3:   CAST(if(");
            }
        }
    }

    @Test
    void aResultThatALaterQueryCutsOffFails() {
        try (Rows first = ENGINE.query(Query.of("FROM range(1000000)"))) {
            assertThat(first.next()).isNotNull();
            Result.of(ENGINE.query(Query.of("SELECT 1")));
            assertThatThrownBy(() -> readAll(first)).hasMessageContaining("broke off before its end");
        }
    }

    @Test
    void aQueryThatCannotSpillGetsTheHighestLimit() {
        Query oneList = Query.of("SELECT len(list(i)) FROM range(3000000) t(i)");
        try (DuckDbEngine fixed = new DuckDbEngine("10MB");
                DuckDbEngine raised = new DuckDbEngine(new MemoryLimit("10MB", "1GB"))) {
            assertThatThrownBy(() -> fixed.query(oneList)).hasMessageContaining("Raise the limit");
            assertThat(Result.of(raised.query(oneList)).lines().get(0).values()).containsExactly(3_000_000L);
        }
    }

    @Test
    void rowsFromJavaComeBackAsTheyWereAlsoInATwinAndInAScript() {
        List<List<Object>> rows = List.of(
                Arrays.asList("it's\0é", 1, Long.MAX_VALUE, 0.1, true, null),
                Arrays.asList(null, null, 2, 3L, null, null));
        Values values = Values.of(List.of("a text", "b", "c", "d", "e", "f"), rows);
        try (Engine twin = ENGINE.twin()) {
            twin.defineValues("given", values);
            for (String sql : List.of("FROM given", values.query(twin::literal))) {
                assertThat(Result.of(twin.query(Query.of(sql))).lines().stream().map(Result.Line::values))
                        .containsExactly(rows.get(0), Arrays.asList(null, null, 2L, 3.0, null, null));
            }
        }
    }

    private static void readAll(Rows rows) {
        while (rows.next() != null) {}
    }

    @Test
    void aPositionIsInTheUsersTextAlsoWhenWritingParquet() {
        Path file = folder.resolve("out.parquet");
        assertThatThrownBy(() -> ENGINE.writeParquet(Query.of("SELECT nope FROM range(3)"), file))
                .hasMessageEndingWith("LINE 1: SELECT nope FROM range(3)\n               ^");
        assertThatThrownBy(() -> ENGINE.writeParquet(Query.of("SELECT 1 WHERE"), file))
                .hasMessage("Parser Error: syntax error at end of input");
        Query failsOnLine9 = Query.of("\n".repeat(8) + "SELECT CAST('x' || i AS INT) FROM range(3) t(i)");
        assertThatThrownBy(() -> ENGINE.writeParquet(failsOnLine9, file))
                .hasMessageEndingWith("LINE  9: SELECT CAST('x' || i AS INT) FROM range(3) t(i)\n                ^");
    }

    @Test
    void aMisspeltTableGetsOneOfTheLakesAndNoneOfDuckDbs() {
        assertThatThrownBy(() -> ENGINE.query(Query.of("FROM compilation")))
                .hasMessageContaining("does not exist; did you mean compilations?\n\nLINE 1: FROM compilation\n");
        assertThatThrownBy(() -> ENGINE.query(Query.of("FROM \"pg$1\"")))
                .hasMessageContaining("pg$1 does not exist; 'jitlake schema'")
                .hasMessageNotContaining("pg_");
    }
}
