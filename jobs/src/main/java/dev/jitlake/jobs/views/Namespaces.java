package dev.jitlake.jobs.views;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.schemas.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A choice of methods by the parameters {@code include} and {@code exclude}. The view {@code left_out_methods} has the
 * others, and the tables of the JIT's work lose their rows, so that a job obeys it without knowing of it.
 *
 * @param include empty for all
 * @param narrowsTables false for a job that reads the view itself, to choose by another method than the root or to keep
 *     its totals whole
 */
public record Namespaces(List<String> include, List<String> exclude, boolean narrowsTables) {
    public static final Namespaces ALL = new Namespaces(List.of(), List.of(), false);
    public static final String VIEW = "left_out_methods";

    /** Begins the name of a table with all the rows of the selected runs. */
    static final String UNFILTERED = "unfiltered_";

    /** From a job's values. It may give the two names meanings of its own. */
    public static Namespaces of(List<Parameter> parameters, Map<String, Object> values) {
        List<String> include = listed(Parameter.INCLUDE, parameters, values);
        List<String> exclude = listed(Parameter.EXCLUDE, parameters, values);
        return include.isEmpty() && exclude.isEmpty() ? ALL : new Namespaces(include, exclude, true);
    }

    private static List<String> listed(Parameter parameter, List<Parameter> parameters, Map<String, Object> values) {
        return Stream.of(
                        (parameters.contains(parameter) ? String.valueOf(values.get(parameter.name())) : "").split(","))
                .map(name -> name.strip().replaceFirst("\\.\\*?$", ""))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    public Namespaces withWholeTables() {
        return new Namespaces(include, exclude, false);
    }

    /** What a reader of a job's rows must know. */
    public Note note() {
        return Note.of(
                        "namespaces",
                        "Only methods" + (include.isEmpty() ? "" : " in " + String.join(", ", include))
                                + (include.isEmpty() || exclude.isEmpty() ? "" : " and")
                                + (exclude.isEmpty() ? "" : " outside " + String.join(", ", exclude))
                                + " count: "
                                + (narrowsTables
                                        ? "a compilation goes by its root, with all that it inlined, and totals and shares are of those."
                                        : "they choose the rows' methods, while shares and models rest on all."))
                .with("include", String.join(",", include))
                .with("exclude", String.join(",", exclude));
    }

    /** The query that narrows a table; null if the table stays as it is. */
    @Nullable
    String narrowing(Table table) {
        String rule = switch (table) {
            case RECEIVERS -> "by-caller";
            case ALLOCATIONS, COMPILATIONS, SAMPLES, FRAME_SAMPLES -> "by-method";
            case DEOPTS -> "by-trapping-code";
            case INLINE_TRIALS -> "unnamed";
            default ->
                table.columns().stream().anyMatch(column -> column.name().equals("compile_id"))
                        ? "by-compilation"
                        : null;
        };
        return rule == null || !narrowsTables
                ? null
                : Objects.requireNonNull(SqlText.builtIn("narrowed/" + rule))
                        .replace("/* table */", UNFILTERED + table.sqlName());
    }

    /** Fills a text's mark with further conditions under which a {@code namespace} is left out. */
    String fill(String sql, UnaryOperator<String> literal) {
        return sql.replace(
                "/* left out */",
                (include.isEmpty() ? "" : "OR NOT " + isIn(include, literal))
                        + (exclude.isEmpty() ? "" : " OR " + isIn(exclude, literal)));
    }

    private static String isIn(List<String> namespaces, UnaryOperator<String> literal) {
        return namespaces.stream()
                .map(name -> "instr(coalesce(namespace, '') || '.', " + literal.apply(name + ".") + ") = 1")
                .collect(joining(" OR ", "(", ")"));
    }
}
