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
    private JobSettings settings = JobSettings.DEFAULT;

    ComparedTables(Engine engine, Views views) {
        this.engine = engine;
        this.views = views;
    }

    static boolean areUsedBy(String sql) {
        return SqlText.words(sql).stream().anyMatch(word -> word.equals(RUNS) || stepOf(word) != null);
    }

    private static @Nullable String stepOf(String name) {
        return name.startsWith(PREFIX)
                ? SqlText.resource(ComparedTables.class, "compared/" + name.substring(PREFIX.length()) + ".sql")
                : null;
    }

    /** Defines the steps that a query needs. */
    void prepare(String sql, Sides sides, JobSettings settings) {
        if (!sides.equals(this.sides) || !settings.equals(this.settings)) {
            defined.clear();
            engine.defineView(RUNS, runs(sides));
            defined.add(RUNS);
            this.sides = sides;
            this.settings = settings;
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
                    engine.defineStored(name, step);
                }
                defined.add(name);
            }
        }
    }

    private String runs(Sides sides) {
        List<String> rows = new ArrayList<>(List.of("('', -1, -1, '', -1, false)")); // VALUES needs a row.
        for (Place place : Place.allOf(sides)) {
            rows.add("(" + engine.literal(place.run().id()) + ", " + place.cell() + ", " + place.side() + ", "
                    + (place.program() == null ? "NULL" : engine.literal(place.program())) + ", " + place.pass() + ", "
                    + (place.run().forcedBy() != null) + ")");
        }
        return "SELECT * FROM (VALUES " + String.join(", ", rows)
                + ") t(run_id, cell, side, program, pass, is_bulk) WHERE cell >= 0";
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
