package dev.jitlake.jobs.reference;

import dev.jitlake.jobs.duckdb.DuckDbEngine;
import dev.jitlake.jobs.duckdb.DuckDbSql;
import dev.jitlake.jobs.engine.Engine;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.engine.Values;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.RunConfigurations;
import dev.jitlake.jobs.views.Views;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.schemas.Table;
import java.util.List;
import java.util.function.Function;

/** The SQL that gives a stock DuckDB the tables and views of a snapshot, as jitlake's own queries see them. */
public final class ViewScript {
    private ViewScript() {}

    public static String of(Lake lake) {
        Snapshot snapshot = lake.snapshot();
        lake.requireCommits(snapshot);
        try (Engine engine = new DuckDbEngine()) {
            return "-- The lake at commit " + snapshot.version() + ".\n"
                    + over(
                            table -> snapshot.parts(table).stream()
                                    .map(lake::location)
                                    .toList(),
                            new Views(engine, lake, snapshot).configurations(JobSettings.DEFAULT));
        }
    }

    static String over(Function<Table, List<String>> files, Values configurations) {
        StringBuilder script = new StringBuilder();
        for (Table table : Table.values()) {
            define(table.sqlName(), DuckDbSql.tableQuery(table, files.apply(table)), script);
        }
        define(Views.REASONS, Views.reasons(), script);
        define(Views.WHOLE + "counters", "SELECT * FROM counters", script);
        define(Views.SETTINGS, JobSettings.DEFAULT.sql(DuckDbSql::quoted), script);
        define(RunConfigurations.NAME, configurations, script);
        Views.NAMES.forEach(view -> define(view, Views.textOf(view), script));
        return script.toString();
    }

    private static void define(String name, Values values, StringBuilder script) {
        define(name, Views.textOf(name).replace("/* rows */", values.query(DuckDbSql::quoted)), script);
    }

    private static void define(String name, String query, StringBuilder script) {
        script.append("CREATE OR REPLACE VIEW ")
                .append(name)
                .append(" AS\n")
                .append(SqlText.withoutTerminator(query))
                .append("\n;\n");
    }
}
