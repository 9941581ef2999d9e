package dev.jitlake.jobs;

import static dev.jitlake.jobs.SyntheticLake.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jitlake.ingest.Ingest;
import dev.jitlake.ingest.IngestOptions;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** System.Private.Uri under RyuJIT's policies, against plain queries that go by tokens and names. */
class DotnetComparisonIT {
    private static final Path SAMPLES = Path.of(System.getProperty("jitlake.home"), "../shared/samples/dotnet");

    /** Each was compiled once in a run. */
    private static final String ROOTS = """
            WITH own AS (
                SELECT c.*, module, token, labels['policy'] = 'default' AS is_base
                FROM compilations_named c JOIN methods m USING (run_id, method_id)
                WHERE status = 'ok' AND identity = 'exact' AND tier = 2 AND regime <> 'recorder'
                  AND labels['policy'] IN ('default', '%s')
            ), roots AS (
                SELECT * FROM own QUALIFY count(*) OVER (PARTITION BY module, token, method, signature) = 2
            )
            """;

    private static Analysis analysis;

    @BeforeAll
    static void ingest(@TempDir Path folder) {
        assumeTrue(Files.isDirectory(SAMPLES), "needs the .NET policy samples");
        Lake lake = Lake.at(folder);
        for (String policy : List.of("default", "maxil32", "model", "noinline", "threads")) {
            new Ingest(lake, IngestOptions.defaults().withLabels(Map.of("policy", policy)))
                    .run(List.of(SAMPLES.resolve("bulk-uri-net10-" + policy + ".nettrace.gz")));
        }
        analysis = Analysis.open(lake, Selection.ALL);
    }

    @AfterAll
    static void close() {
        if (analysis != null) {
            analysis.close();
        }
    }

    private static Result job(String name, String policy) {
        return analysis.run(Jobs.find(name), Map.of("base", "policy=default", "head", "policy=" + policy));
    }

    private static Result query(String policy, String select) {
        return analysis.sql(ROOTS.formatted(policy) + select);
    }

    @ParameterizedTest
    @ValueSource(strings = {"maxil32", "model", "noinline"})
    void totalsAndFlipsAreThoseOfPlainQueries(String policy) {
        Result diff = job("diff", policy);
        assertThat(cells(
                        diff, "methods_compared", "base_code_bytes", "head_code_bytes", "base_inlines", "head_inlines"))
                .isEqualTo(cells(query(policy, """
                        SELECT count(*) // 2, sum(code_bytes) FILTER (is_base), sum(code_bytes) FILTER (NOT is_base),
                               sum(inline_count) FILTER (is_base), sum(inline_count) FILTER (NOT is_base) FROM roots
                        """)));

        // With two outcomes, a callee's flips are what one lost and the other gained.
        long inlineFlips = query(policy, """
                , moved AS (
                    SELECT sum(if(outcome = 'inlined', if(is_base, -1, 1), 0)) AS inlined,
                           sum(if(outcome = 'refused', if(is_base, -1, 1), 0)) AS refused
                    FROM inlines_named i JOIN roots r USING (run_id, compile_id)
                    GROUP BY module, token, method, callee, callee_signature)
                SELECT sum(least(abs(inlined), abs(refused))) AS n FROM moved WHERE inlined * refused < 0
                """).lines().get(0).integer("n");
        List<String> tailFlips = cells(query(policy, """
                , calls AS (
                    SELECT is_base, r.module, r.token, method, m.full_name AS callee, m.signature AS callee_signature, succeeded,
                           row_number() OVER (PARTITION BY t.run_id, t.compile_id, m.full_name, m.signature ORDER BY ordinal) AS nth
                    FROM tail_calls t JOIN roots r USING (run_id, compile_id)
                    LEFT JOIN methods m ON m.run_id = t.run_id AND m.method_id = t.callee_id)
                SELECT 'tail call' AS kind, 'flipped' AS change, method, callee FROM calls
                GROUP BY module, token, method, callee, callee_signature, nth HAVING count(DISTINCT succeeded) = 2
                """));

        assertThat(inlineFlips).isGreaterThan(200);
        assertThat(cells(diff, "flips_by_count", "sites_flipped"))
                .containsExactly(inlineFlips + "|" + (inlineFlips + tailFlips.size()));
        Result sites = job("diff-sites", policy);
        assertThat(sites.lines())
                .filteredOn(site -> site.is("kind", "inline") && site.is("change", "flipped"))
                .hasSize((int) inlineFlips)
                .allMatch(site -> site.has("base_outcome") && site.has("head_outcome"));
        assertThat(cells(sites, "kind", "change", "root", "callee"))
                .filteredOn(site -> site.startsWith("tail call|flipped"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(tailFlips);
    }

    @Test
    void theOrderOfCompilationChangesNoReason() {
        assertThat(job("diff-sites", "threads").lines()).isEmpty();
        Line optimized = job("diff", "threads").lines().get(1);
        assertThat(optimized.integer("n_decided")).isGreaterThan(600);
        assertThat(optimized.integer("methods_changed"))
                .isEqualTo(query(
                                "threads",
                                "SELECT 1 FROM roots GROUP BY module, token, method HAVING min(code_bytes) < max(code_bytes)")
                        .lines()
                        .size());
    }
}
