package dev.jitlake.jobs.views;

import static dev.jitlake.schemas.ColumnType.BOOLEAN;
import static dev.jitlake.schemas.ColumnType.INT;
import static dev.jitlake.schemas.ColumnType.STRING;

import dev.jitlake.jobs.engine.Engine;
import dev.jitlake.jobs.engine.Query;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.engine.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The steps that all comparisons share, each a file in {@code compared/} that SQL names as {@code compared_STEP}. A step
 * is computed when a query first needs it and then kept, since later steps, a gate and a report read it several times.
 */
public final class ComparedTables {
    private static final String PREFIX = "compared_";
    private static final String RUNS = PREFIX + "runs";

    /** As large as {@code inlines}, so it stays a view. */
    private static final String DECISIONS = PREFIX + "decisions";

    private static final int MOST_BRANCHES = 32;

    private final Engine engine;
    private final Views views;
    private final Set<String> defined = new HashSet<>();
    private @Nullable List<List<@Nullable Object>> places;
    private JobSettings settings = JobSettings.DEFAULT;
    private Namespaces namespaces = Namespaces.ALL;

    public ComparedTables(Engine engine, Views views) {
        this.engine = engine;
        this.views = views;
    }

    public static boolean areUsedBy(String sql) {
        return SqlText.words(sql).stream().anyMatch(word -> word.equals(RUNS) || stepOf(word) != null);
    }

    private static @Nullable String stepOf(String name) {
        return name.startsWith(PREFIX) ? SqlText.builtIn("compared/" + name.substring(PREFIX.length())) : null;
    }

    /**
     * Defines the steps that a query needs.
     *
     * @param places the rows of {@code compared_runs}
     */
    public void prepare(String sql, List<List<@Nullable Object>> places, JobSettings settings) {
        if (!places.equals(this.places)
                || !settings.equals(this.settings)
                || !views.namespaces().equals(namespaces)) {
            defined.clear();
            engine.defineValues(RUNS, runs(places));
            defined.add(RUNS);
            this.places = places;
            this.settings = settings;
            namespaces = views.namespaces();
        }
        define(sql);
    }

    private void define(String sql) {
        for (String name : SqlText.words(sql)) {
            String step = defined.contains(name) ? null : stepOf(name);
            if (step != null) {
                define(step);
                views.prepare(step, settings);
                if (name.equals(DECISIONS)) {
                    engine.defineView(name, step);
                } else {
                    engine.defineStored(name, Query.of(step));
                }
                defined.add(name);
            }
        }
    }

    private static Values runs(List<List<@Nullable Object>> places) {
        return new Values(
                List.of("run_id", "cell", "side", "program", "pass", "is_bulk"),
                List.of(STRING, INT, INT, STRING, INT, BOOLEAN),
                places);
    }

    /** A column that gives the text, or the number, at the position that another column holds. */
    public String lookUp(String position, List<? extends @Nullable String> values, boolean asNumbers, String name) {
        return choice(position, values, 0, values.size(), asNumbers) + " AS \"" + name.replace("\"", "\"\"") + "\", ";
    }

    /** A CASE tries its branches in turn for each row, so a long one is halved. */
    private String choice(
            String position, List<? extends @Nullable String> values, int from, int to, boolean asNumbers) {
        if (to - from > MOST_BRANCHES) {
            int middle = (from + to) / 2;
            return "CASE WHEN " + position + " < " + middle + " THEN "
                    + choice(position, values, from, middle, asNumbers) + " ELSE "
                    + choice(position, values, middle, to, asNumbers) + " END";
        }
        StringBuilder choice = new StringBuilder("CASE " + position + " WHEN -1 THEN " + (asNumbers ? "0" : "''"));
        for (int i = from; i < to; i++) {
            String value = values.get(i);
            if (value != null) {
                choice.append(" WHEN " + i + " THEN " + (asNumbers ? value : engine.literal(value)));
            }
        }
        return choice + " END";
    }
}
