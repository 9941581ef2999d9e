package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.TestLake;
import java.nio.file.Path;
import java.util.List;

/** The real texts in {@code fixtures/hotspot-text}, and the queries that hold one run against another. */
final class TextFixtures {
    /**
     * Each compile as {@code trees}: the label {@code kind} of its run, and its sites with their paths. Unified logging
     * omits C2's calls without a direct target, and C1's log names another callee for a call that it leaves.
     */
    static final String TREES = """
            WITH RECURSIVE roots AS MATERIALIZED (
                SELECT c.*, full_name FROM compilations c JOIN methods USING (run_id, method_id) WHERE compiler IS NOT NULL
            ), named AS MATERIALIZED (
                SELECT i.*, full_name, i.run_id || compile_id AS compile
                FROM inlines i JOIN methods m ON m.run_id = i.run_id AND m.method_id = i.callee_id
            ), paths AS (
                SELECT *, '' AS above FROM named WHERE parent_ordinal IS NULL
                UNION ALL
                SELECT i.*, concat(p.above, p.call_offset, p.full_name, '/')
                FROM named i JOIN paths p ON p.compile = i.compile AND p.ordinal = i.parent_ordinal
            ), sites AS MATERIALIZED (
                SELECT compile, bool_and(tree_exact) AS is_exact,
                       list_sort(list(concat_ws(' ', above, call_offset, outcome, reason, reason_class,
                                 CASE WHEN outcome = 'inlined' OR compiler = 'c2' THEN concat(p.full_name, callee_bytes) END))) AS tree
                FROM paths p JOIN roots r ON r.run_id || r.compile_id = p.compile
                WHERE outcome <> 'called' AND NOT (compiler = 'c2' AND reason_class = 'not direct')
                GROUP BY compile
            ), trees AS MATERIALIZED (
                SELECT labels['kind'] AS kind, labels['vm'] AS vm, compile_id, compiler, status, inline_coverage, inlined_bytes,
                       concat_ws(' ', full_name, compiler, tier, osr_offset, bytecode_bytes) AS root,
                       coalesce(tree, []) AS tree, inline_coverage = 'all' AND coalesce(is_exact, true) AS is_exact
                FROM roots JOIN runs USING (run_id) LEFT JOIN sites ON compile = run_id || compile_id
            )
            """;

    private TextFixtures() {}

    static String text(String name) {
        return Fixtures.text("../hotspot-text/" + name + ".txt");
    }

    static Path copy(String name, Path to) {
        return Fixtures.write(to, text(name));
    }

    /** For each run, by its label {@code kind}: a digest of its rows without the run's id and the times. */
    static List<String> digests(TestLake lake) {
        return lake.rows("""
                SELECT labels['kind'], c.n, c.digest, i.digest FROM runs
                JOIN (SELECT run_id, count(*) AS n, sum(hash(compile_id, method_id, tier, status, inline_coverage)) AS digest
                      FROM compilations GROUP BY ALL) c USING (run_id)
                JOIN (SELECT run_id, sum(hash(compile_id, ordinal, parent_ordinal, callee_id, reason, tree_exact)) AS digest
                      FROM inlines GROUP BY ALL) i USING (run_id)
                ORDER BY ALL""");
    }

    static String digestOf(String kind, List<String> digests) {
        List<String> found =
                digests.stream().filter(row -> row.startsWith(kind + "|")).toList();
        if (found.size() != 1) {
            throw new AssertionError("not one run of the kind " + kind + ": " + digests);
        }
        return found.get(0).substring(kind.length());
    }
}
