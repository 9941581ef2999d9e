package dev.jitlake.jobs;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A SQL job over the {@link ComparedTables}. Its sides are the values of a flag if it declares the parameter {@code flag},
 * and else a base and a head. A {@code cell} comment in its select list becomes a column per label of the matrix, and a
 * {@code side} comment the column {@code value}.
 */
final class ComparingJob implements Job {
    private static final String FLAG = "flag";

    private final SqlJob declared;
    private final String sql;
    private final boolean isSweep;

    ComparingJob(String name, String sql) {
        this.declared = new SqlJob(name, sql);
        this.sql = sql;
        this.isSweep = declared.parameters().stream().anyMatch(own -> own.name().equals(FLAG));
    }

    @Override
    public String name() {
        return declared.name();
    }

    @Override
    public String question() {
        return declared.question();
    }

    @Override
    public String about() {
        return declared.about();
    }

    @Override
    public List<Parameter> parameters() {
        List<Parameter> parameters = new ArrayList<>(isSweep ? List.of() : List.of(Parameter.BASE, Parameter.HEAD));
        parameters.addAll(declared.parameters());
        parameters.add(parameters.size() - JobSettings.PARAMETERS.size(), Parameter.BY);
        return List.copyOf(parameters);
    }

    Sides sides(Analysis analysis, Map<String, Object> values) {
        List<ComparedRun> runs = ComparedRun.allOf(analysis);
        String by = String.valueOf(values.get(Parameter.BY.name()));
        return isSweep
                ? SweptSides.of(runs, String.valueOf(values.get(FLAG)), by, JobSettings.of(values))
                : Sides.of(runs, values);
    }

    @Override
    public Answer answer(Analysis analysis, Map<String, Object> values) {
        Sides sides = sides(analysis, values);
        ComparedTables tables = analysis.compared();
        boolean areNumbers = sides.names().stream().allMatch(SweptSides::isNumber);
        String filled = sql.replace("/* side */", tables.lookUp("side", sides.names(), areNumbers, "value"))
                .replace("/* cell */", cellColumns(tables, sides));
        Answer answer = new SqlJob(name(), filled).answer(analysis, values);
        JobSettings settings = JobSettings.of(values);
        return new Answer() {
            @Override
            public Rows rows() {
                analysis.compared().prepare(sql, sides, settings);
                return answer.rows();
            }

            @Override
            public long writeParquet(Path file) {
                analysis.compared().prepare(sql, sides, settings);
                return answer.writeParquet(file);
            }

            @Override
            public List<Note> notes(long rowCount) {
                return Stream.concat(answer.notes(rowCount).stream(), sides.notes().stream())
                        .toList();
            }
        };
    }

    /** A label may have the name of one of the job's own columns, as a capture's {@code compiler} has. */
    private String cellColumns(ComparedTables tables, Sides sides) {
        Set<String> taken = SqlText.words(sql);
        StringBuilder columns = new StringBuilder();
        for (int i = 0; i < sides.columns().size(); i++) {
            int index = i;
            String key = sides.columns().get(i);
            List<@Nullable String> values = sides.cells().stream()
                    .<@Nullable String>map(cell -> cell.values().get(index))
                    .toList();
            columns.append(tables.lookUp(
                    "cell", values, false, taken.contains(key.toLowerCase(Locale.ROOT)) ? "by_" + key : key));
        }
        return columns.toString();
    }
}
