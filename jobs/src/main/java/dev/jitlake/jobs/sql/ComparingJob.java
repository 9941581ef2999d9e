package dev.jitlake.jobs.sql;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.compare.Place;
import dev.jitlake.jobs.compare.Sides;
import dev.jitlake.jobs.compare.SweptSides;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.ComparedTables;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.Parameter;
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
final class ComparingJob {
    private static final String FLAG = "flag";

    private ComparingJob() {}

    static Job of(String name, String sql) {
        SqlJob declared = new SqlJob(name, sql);
        List<Parameter> own = declared.job().parameters();
        boolean isSweep = own.stream().anyMatch(parameter -> parameter.name().equals(FLAG));
        List<Parameter> parameters = new ArrayList<>(isSweep ? List.of() : List.of(Parameter.BASE, Parameter.HEAD));
        // A job declares a side itself to give it a default.
        parameters.removeIf(side -> own.stream().map(Parameter::name).anyMatch(side.name()::equals));
        parameters.addAll(own);
        parameters.add(parameters.size() - JobSettings.PARAMETERS.size(), Parameter.BY);
        return declared.job(List.copyOf(parameters), (analysis, values) -> answer(name, sql, analysis, values));
    }

    private static Result answer(String name, String sql, Analysis analysis, Map<String, Object> values) {
        List<ComparedRun> runs = ComparedRun.allOf(analysis);
        String by = String.valueOf(values.get(Parameter.BY.name()));
        Sides sides = values.containsKey(FLAG)
                ? SweptSides.of(runs, String.valueOf(values.get(FLAG)), by, JobSettings.of(values))
                : Sides.of(runs, values);
        return answer(name, sql, analysis, values, sides);
    }

    static Result answer(String name, String sql, Analysis analysis, Map<String, Object> values, Sides sides) {
        ComparedTables tables = analysis.compared();
        boolean areNumbers = sides.names().stream().allMatch(SweptSides::isNumber);
        String filled = sql.replace("/* side */", tables.lookUp("side", sides.names(), areNumbers, "value"))
                .replace("/* cell */", cellColumns(sql, tables, sides));
        Result.Source answer = new SqlJob(name, filled).source(analysis, values);
        JobSettings settings = JobSettings.of(values);
        List<List<@Nullable Object>> places = Place.rowsOf(sides);
        return new Result(new Result.Source() {
            @Override
            public Rows rows() {
                analysis.compared().prepare(sql, places, settings);
                return answer.rows();
            }

            @Override
            public long writeParquet(Path file, List<String> columns) {
                analysis.compared().prepare(sql, places, settings);
                return answer.writeParquet(file, columns);
            }

            @Override
            public List<Note> notes(long rowCount) {
                return Stream.concat(answer.notes(rowCount).stream(), sides.notes().stream())
                        .toList();
            }
        });
    }

    /** A label may have the name of one of the job's own columns, as a capture's {@code compiler} has. */
    private static String cellColumns(String sql, ComparedTables tables, Sides sides) {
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
