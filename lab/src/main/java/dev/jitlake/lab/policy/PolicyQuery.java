package dev.jitlake.lab.policy;

import dev.jitlake.jobs.duckdb.SealedDatabase;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.schemas.JitlakeException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A user's heuristic: one query that reads {@code sites}, and gives each {@code site_id} a verdict {@code inline}. */
final class PolicyQuery {
    private static final String VERDICT = "inline";
    private static final String SHAPE = "SELECT site_id, callee_bytes <= 35 AS inline FROM sites";

    private final String file;
    private final String sql;

    PolicyQuery(String file, String text) {
        this.file = file;
        sql = SqlText.withoutTerminator(text);
        if (sql.isEmpty() || !SqlText.lastStatement(sql).equals(sql)) {
            throw new JitlakeException(file + ": a policy is one query, such as: " + SHAPE);
        }
    }

    String text() {
        return sql;
    }

    boolean reads(String column) {
        return SqlText.words(sql).contains(column);
    }

    /** Tries the query on made-up sites, which shows most mistakes without a VM. */
    void check() {
        try (SealedDatabase database = SiteView.newDatabase()) {
            database.add(List.of(SiteView.madeUp(1, false), SiteView.madeUp(1000, true)));
            verdicts(database, Map.of(1L, "a made-up site", 1000L, "a made-up site"));
        }
    }

    /**
     * Whether to inline, by {@code site_id}: exactly one answer for each site.
     *
     * @param sites those in the database, each with what a message calls it
     */
    Map<Long, Boolean> verdicts(SealedDatabase database, Map<Long, ?> sites) {
        try (Rows rows = database.query(sql)) {
            return verdictsIn(rows, sites);
        } catch (JitlakeException e) {
            throw new JitlakeException(file + ": " + withOwnHint(String.valueOf(e.getMessage())), e);
        }
    }

    /** The engine's hint for an unknown table is about those of a lake. */
    private static String withOwnHint(String message) {
        return message.replaceFirst(
                "^(Catalog Error: Table with name .* does not exist).*", "$1; a policy reads " + SiteView.NAME);
    }

    private static Map<Long, Boolean> verdictsIn(Rows rows, Map<Long, ?> sites) {
        int idAt = indexOf(SiteView.ID, rows);
        int verdictAt = indexOf(VERDICT, rows);
        Map<Long, Boolean> verdicts = new HashMap<>();
        for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
            if (!(row.get(idAt) instanceof Long id) || !sites.containsKey(id)) {
                throw new JitlakeException("it gives the site_id " + row.get(idAt)
                        + ", which is not in sites; pass the column on as it is");
            }
            if (verdicts.put(id, verdictOf(row.get(verdictAt), sites.get(id))) != null) {
                throw new JitlakeException("it gives two rows for " + sites.get(id) + "; a join may have doubled it");
            }
        }
        sites.forEach((id, site) -> {
            if (!verdicts.containsKey(id)) {
                throw new JitlakeException("it gives no row for " + site
                        + "; every site needs a verdict, so put the condition in the column inline, not in WHERE");
            }
        });
        return verdicts;
    }

    private static boolean verdictOf(@Nullable Object value, @Nullable Object site) {
        if (value instanceof Boolean verdict) {
            return verdict;
        } else if (value != null) {
            throw new JitlakeException("inline must be true or false, and is " + value + " for " + site);
        }
        throw new JitlakeException("inline is NULL for " + site
                + "; say what an unknown value means, as in coalesce(call_count > 100, false)");
    }

    private static int indexOf(String column, Rows rows) {
        List<String> names = rows.columns().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        if (!names.contains(column)) {
            throw new JitlakeException("its result has no column " + column + "; a policy looks like: " + SHAPE);
        } else if (names.indexOf(column) != names.lastIndexOf(column)) {
            throw new JitlakeException("its result has two columns " + column);
        }
        return names.indexOf(column);
    }
}
