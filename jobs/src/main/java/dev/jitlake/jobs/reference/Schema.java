package dev.jitlake.jobs.reference;

import dev.jitlake.jobs.duckdb.DuckDbEngine;
import dev.jitlake.jobs.engine.Engine;
import dev.jitlake.jobs.engine.Query;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.RunConfigurations;
import dev.jitlake.jobs.views.Views;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.Spelling;
import dev.jitlake.schemas.Table;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Explains the tables and views that SQL can name, without a lake. A table's columns come from its row class. A view's come
 * from DuckDB, and each means what a {@code -- column: NAME -- MEANING} line of its header says, or else what it means in
 * the first table or view that the query reads and that has it.
 */
public final class Schema {
    private static final Pattern COLUMN = Pattern.compile("-- column: (\\w+) -- (.*)");

    /** A table or view. */
    public record Relation(String name, boolean isView, String about, List<Field> fields) {
        /** The names of the columns that a view takes over unchanged, by where they come from. */
        public Map<String, List<String>> inherited() {
            Map<String, List<String>> names = new LinkedHashMap<>();
            fields.stream()
                    .filter(field -> !field.origin.equals(name))
                    .forEach(field -> names.computeIfAbsent(field.origin, key -> new ArrayList<>())
                            .add(field.name));
            return names;
        }

        /** The columns that are not inherited. */
        public List<Field> own() {
            return fields.stream().filter(field -> field.origin.equals(name)).toList();
        }
    }

    /**
     * A column.
     *
     * @param nullable null in a view, where it is not known
     * @param origin the table or view that declares it
     */
    public record Field(String name, String type, @Nullable Boolean nullable, String meaning, String origin) {}

    private Schema() {}

    /** The tables, then the views. */
    public static List<String> names() {
        return Views.names();
    }

    /** In the order of {@link #names}. */
    public static List<Relation> all() {
        Map<String, Relation> relations = new LinkedHashMap<>();
        for (Table table : Table.values()) {
            relations.put(table.sqlName(), table(table));
        }
        try (Engine engine = new DuckDbEngine()) {
            engine.query(Query.of(ViewScript.over(
                            table -> List.of(), new RunConfigurations().of(List.of(), List::of, JobSettings.DEFAULT))))
                    .close();
            for (String name : names()) {
                if (!relations.containsKey(name)) {
                    relations.put(name, view(name, engine, relations));
                }
            }
        }
        return List.copyOf(relations.values());
    }

    public static Relation find(String name) {
        int index = names().indexOf(name.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new UsageException("there is no table or view '" + name + "'"
                    + Spelling.hint(name, names(), "there are: " + String.join(", ", names())));
        }
        return index < Table.values().length ? table(Table.values()[index]) : all().get(index);
    }

    private static Relation table(Table table) {
        List<Field> fields = table.columns().stream()
                .map(column -> new Field(
                        column.name(), column.type().sql(), column.nullable(), column.meaning(), table.sqlName()))
                .toList();
        return new Relation(table.sqlName(), false, "One row per " + table.grain() + ".", fields);
    }

    private static Relation view(String name, Engine engine, Map<String, Relation> earlier) {
        String sql = Views.textOf(name);
        List<String> about = new ArrayList<>();
        Map<String, Field> known = new LinkedHashMap<>();
        for (String line : SqlText.headerLines(sql)) {
            Matcher column = COLUMN.matcher(line);
            if (column.matches()) {
                known.put(column.group(1), new Field(column.group(1), "", null, column.group(2), name));
            } else {
                about.add(line.substring(2).strip());
            }
        }
        SqlText.words(sql).stream()
                .map(earlier::get)
                .filter(Objects::nonNull)
                .forEach(source -> source.fields.forEach(field -> known.putIfAbsent(field.name, field)));
        List<Field> fields = new ArrayList<>();
        for (Result.Line line :
                Result.of(engine.query(Query.of("DESCRIBE " + name))).lines()) {
            String column = line.text("column_name");
            String type = line.text("column_type").replace("TIMESTAMP WITH TIME ZONE", ColumnType.TIMESTAMP.sql());
            Field like = known.getOrDefault(column, new Field(column, type, null, "", name));
            fields.add(new Field(column, type, null, like.meaning, like.origin));
        }
        return new Relation(name, true, String.join(" ", about), List.copyOf(fields));
    }
}
