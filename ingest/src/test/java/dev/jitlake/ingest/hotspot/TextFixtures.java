package dev.jitlake.ingest.hotspot;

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
            WITH RECURSIVE paths AS (
                SELECT run_id, compile_id, ordinal, callee_id, '' AS above, call_offset FROM inlines WHERE parent_ordinal IS NULL
                UNION ALL
                SELECT i.run_id, i.compile_id, i.ordinal, i.callee_id, concat(p.above, p.call_offset, m.full_name, '/'), i.call_offset
                FROM inlines i
                JOIN paths p ON p.run_id = i.run_id AND p.compile_id = i.compile_id AND p.ordinal = i.parent_ordinal
                JOIN methods m ON m.run_id = p.run_id AND m.method_id = p.callee_id
            ), sites AS (
                SELECT run_id, compile_id, tree_exact,
                       concat_ws(' ', above, i.call_offset, outcome, reason, reason_class,
                                 CASE WHEN outcome = 'inlined' OR compiler = 'c2' THEN concat(full_name, callee_bytes) END) AS site
                FROM inlines i JOIN paths USING (run_id, compile_id, ordinal) JOIN compilations USING (run_id, compile_id)
                JOIN (SELECT run_id, method_id AS callee, full_name FROM methods) m USING (run_id)
                WHERE m.callee = i.callee_id AND outcome <> 'called' AND NOT (compiler = 'c2' AND reason_class = 'not direct')
            ), trees AS (
                SELECT labels['kind'] AS kind, labels['vm'] AS vm, compile_id, compiler, status, inline_coverage, inlined_bytes,
                       concat_ws(' ', full_name, compiler, tier, osr_offset, c.bytecode_bytes) AS root,
                       coalesce(list(site ORDER BY site) FILTER (site IS NOT NULL), []) AS tree,
                       inline_coverage = 'all' AND coalesce(bool_and(tree_exact), true) AS is_exact
                FROM compilations c JOIN runs USING (run_id) JOIN methods USING (run_id, method_id)
                LEFT JOIN sites USING (run_id, compile_id)
                WHERE compiler IS NOT NULL
                GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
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
