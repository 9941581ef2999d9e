package dev.jitlake.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every built-in job on DuckDB and on Spark, over a lake of every runtime in the fixtures. */
@Tag("slow")
class SameAnswersIT {
    /** For the parameters that have no default. */
    private static final Map<String, String> REQUIRED =
            Map.of("base", "size=35", "head", "size=70", "flag", "MaxInlineSize", "value", "50");

    /** Spark plans a query on one thread, so two of them share the jobs. */
    private static final ExecutorService COMPARING = Executors.newSingleThreadExecutor();

    private static final ExecutorService OTHERS = Executors.newSingleThreadExecutor();
    private static final Map<String, Future<Result>> ON_SPARK = new HashMap<>();

    private static Lake lake;

    @BeforeAll
    static void ingest(@TempDir Path folder) throws IOException {
        lake = Lake.at(folder);
        for (String size : List.of("35", "70")) {
            String stem = Rig.FIXTURES.resolve("hotspot/bulk-25-xcomp-" + size).toString();
            Path openJ9 = Rig.FIXTURES.resolve(size.equals("35") ? "openj9/local.vlog" : "openj9/client.txt");
            Path jmh = Rig.FIXTURES.resolve("jmh/jmh-1." + (size.equals("35") ? 36 : 37) + "-gc-comp.json");
            new Ingest(lake, IngestOptions.defaults().withLabels(Map.of("size", size)))
                    .runOn(List.of(stem + ".log.zst", stem + ".jfr.zst", openJ9.toString(), jmh.toString()));
        }
        try (Stream<Path> files = Files.walk(Rig.FIXTURES)) {
            new Ingest(lake, IngestOptions.defaults())
                    .run(files.filter(SameAnswersIT::isWanted).toList());
        }
        Analysis sides = Rig.onSpark(lake, Selection.ALL);
        Analysis rest = Rig.onSpark(lake, Selection.ALL);
        for (String job : jobs().toList()) {
            boolean compares = job.matches("diff.*|sweep|what-if.*");
            Analysis spark = isReplay(job) ? Rig.onSpark(lake, selectionFor(job)) : compares ? sides : rest;
            ON_SPARK.put(job, (compares ? COMPARING : OTHERS).submit(() -> run(job, spark)));
        }
    }

    /** Every trace but some large ones of HotSpot, which would cost Spark much time and show nothing new. */
    private static boolean isWanted(Path file) {
        return Files.isRegularFile(file)
                && !file.toString()
                        .matches(
                                ".*/fixtures/(lake-|graal/|hotspot-text/javac-|hotspot/(javac-|bulk-25-c1|zoo-11|zoo-21)).*");
    }

    @AfterAll
    static void close() {
        COMPARING.shutdownNow();
        OTHERS.shutdownNow();
    }

    static Stream<String> jobs() {
        return Jobs.builtIn().stream().map(Job::name);
    }

    /** These take several queries for each run, so they get only the two runs of a sweep. */
    private static boolean isReplay(String job) {
        return job.startsWith("what-if");
    }

    private static Selection selectionFor(String job) {
        return isReplay(job) ? Selection.of(List.of("size=35", "size=70", "runtime=hotspot")) : Selection.ALL;
    }

    private static Result run(String job, Analysis analysis) {
        Map<String, String> parameters =
                new HashMap<>(isReplay(job) ? Map.of("borrow", "selection", "unvalidated", "show") : Map.of());
        if (job.equals("training-set")) {
            parameters.put("order", "site");
        }
        if (job.equals("trend")) {
            parameters.put("label", "size");
        }
        for (Parameter parameter : Jobs.find(job).parameters()) {
            if (parameter.defaultValue() == null) {
                parameters.put(
                        parameter.name(),
                        Objects.requireNonNull(REQUIRED.get(parameter.name()), "add a value for " + parameter));
            }
        }
        return analysis.run(Jobs.find(job), parameters);
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void aJobGivesTheSameRowsInTheSameOrder(String job) throws Exception {
        Result expected;
        try (Analysis duckDb = Analysis.open(lake, selectionFor(job))) {
            expected = run(job, duckDb);
        }
        Result actual = ON_SPARK.get(job).get();

        assertThat(actual.columns()).as(job).isEqualTo(expected.columns());
        assertThat(actual.lines()).as(job).hasSameSizeAs(expected.lines());
        for (int row = 0; row < expected.lines().size(); row++) {
            assertSame(
                    job + ", row " + row,
                    actual.lines().get(row),
                    expected.lines().get(row));
        }
        assertThat(actual.sentences()).as(job).isEqualTo(expected.sentences());
        assumeFalse(expected.lines().isEmpty(), "the fixtures give this job no rows to compare");
    }

    private static void assertSame(String where, Result.Line actual, Result.Line expected) {
        for (String column : expected.columns()) {
            if (Objects.equals(actual.get(column), expected.get(column))) {
                continue;
            }
            String cell = where + ", " + column + " of " + actual.values() + " against " + expected.values();
            Object value = expected.get(column);
            if (value instanceof Double number && actual.get(column) instanceof Number other) {
                // The engines add in different orders.
                assertThat(other.doubleValue())
                        .as("%s", cell)
                        .isCloseTo(number, within(1e-9 * Math.abs(number) + 1e-12));
            } else if (value instanceof Number number && actual.get(column) instanceof Number other) {
                assertThat(new BigDecimal(other.toString())).as("%s", cell).isEqualByComparingTo(number.toString());
            } else {
                assertThat(actual.get(column)).as("%s", cell).isEqualTo(value);
            }
        }
    }

    @Test
    void sparkReadsEveryTypeOfColumnAsDuckDbDoes() {
        String runs = "SELECT * FROM runs ORDER BY run_id";
        try (Analysis spark = Rig.onSpark(lake, Selection.ALL)) {
            assertThat(Rig.rows(spark.sql(runs))).isNotEmpty().isEqualTo(Rig.rows(lake, runs));
        }
    }
}
