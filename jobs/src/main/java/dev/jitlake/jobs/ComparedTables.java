package dev.jitlake.jobs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The steps that all comparisons share, each a file in {@code compared/} that SQL names as {@code compared_STEP}. A step
 * is computed when a query first needs it and then kept, since later steps, a gate and a report read it several times.
 */
final class ComparedTables {
    private static final String PREFIX = "compared_";
    private static final String RUNS = PREFIX + "runs";

    /** As large as {@code inlines}, so it stays a view. */
    private static final String DECISIONS = PREFIX + "decisions";

    private final Engine engine;
    private final Views views;
    private final Set<String> defined = new HashSet<>();
    private @Nullable Sides sides;
    private String regime = "";

    ComparedTables(Engine engine, Views views) {
        this.engine = engine;
        this.views = views;
    }

    static boolean areUsedBy(String sql) {
        return SqlText.words(sql).stream().anyMatch(word -> word.startsWith(PREFIX));
    }

    /** Defines the steps that a query needs. */
    void prepare(String sql, Sides sides, String regime) {
        if (!sides.equals(this.sides) || !regime.equals(this.regime)) {
            defined.clear();
            engine.defineView(RUNS, runs(sides));
            defined.add(RUNS);
            this.sides = sides;
            this.regime = regime;
        }
        define(sql);
    }

    private void define(String sql) {
        for (String name : SqlText.words(sql)) {
            if (name.startsWith(PREFIX) && !defined.contains(name)) {
                String file = "compared/" + name.substring(PREFIX.length()) + ".sql";
                String step = Objects.requireNonNull(SqlText.resource(ComparedTables.class, file), file);
                define(step);
                // Naming a table that is already defined keeps Views from defining all the others.
                views.prepare(step + "\n runs", regime);
                if (name.equals(DECISIONS)) {
                    engine.defineView(name, step);
                } else {
                    engine.defineStored(name, step);
                }
                defined.add(name);
            }
        }
    }

    private String runs(Sides sides) {
        List<String> rows = new ArrayList<>(List.of("('', -1, -1, '')")); // VALUES needs a row.
        for (int i = 0; i < sides.cells().size(); i++) {
            int cell = i;
            sides.cells()
                    .get(cell)
                    .runs()
                    .forEach((side, runs) -> runs.forEach(run -> rows.add("(" + engine.literal(run.id()) + ", " + cell
                            + ", " + side + ", " + engine.literal(run.pass()) + ")")));
        }
        return "SELECT * FROM (VALUES " + String.join(", ", rows) + ") t(run_id, cell, side, pass) WHERE cell >= 0";
    }

    /** A column that gives the text, or the number, at the position that another column holds. */
    String lookUp(String position, List<? extends @Nullable String> values, boolean asNumbers, String name) {
        StringBuilder column = new StringBuilder("CASE " + position + " WHEN -1 THEN " + (asNumbers ? "0" : "''"));
        for (int i = 0; i < values.size(); i++) {
            String value = values.get(i);
            if (value != null) {
                column.append(" WHEN " + i + " THEN " + (asNumbers ? value : engine.literal(value)));
            }
        }
        return column + " END AS \"" + name.replace("\"", "\"\"") + "\", ";
    }
}
