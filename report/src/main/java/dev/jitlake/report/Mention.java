package dev.jitlake.report;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.Wanted;
import dev.jitlake.report.html.Html;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A method that a job's row names, and the tree to show for it.
 *
 * @param callee the call that the row is about in that tree, or empty
 * @param command prints the method's trees, as far as the row tells which
 */
record Mention(String method, Wanted wanted, String callee, String command) {
    /** The columns that name methods, each with those that may have its signature. */
    private static final Map<String, List<String>> COLUMNS = Map.of(
            "method", List.of("signature"),
            "top_method", List.of(),
            "root", List.of("root_signature"),
            "caller", List.of("caller_signature"),
            "callee", List.of("callee_signature", "signature"));

    /**
     * What a cell mentions, if it is the name of a method of a runtime.
     *
     * @param parameters the job's; if it compares, a root gets its merged trees
     */
    static Optional<Mention> of(Analysis runs, Map<String, String> parameters, Line row, String column) {
        List<String> signatures = COLUMNS.get(column);
        String method = text(row, column);
        if (signatures == null || method.isEmpty() || text(row, "runtime").isEmpty()) {
            return Optional.empty();
        }
        boolean isRoot = column.equals("method")
                || column.equals("root")
                || (column.equals("caller") && text(row, "depth").equals("1") && method.equals(text(row, "root")));
        String callee = column.equals("callee") ? "" : text(row, "callee");
        if (isRoot && !text(row, "compile_id").isEmpty() && !text(row, "run_id").isEmpty()) {
            Wanted wanted = new Wanted.Compilation(row.text("run_id"), row.integer("compile_id"));
            return Optional.of(new Mention(method, wanted, callee, Commands.tree(method, row)));
        }
        Map<String, String> sides = isRoot && parameters.containsKey("base")
                ? Map.of("base", parameters.get("base"), "head", Objects.requireNonNull(parameters.get("head")))
                : Map.of();
        String configuration = parameters.containsKey("base") ? "" : text(row, Group.CONFIGURATION);
        Wanted wanted = new Wanted.Method(
                new Wanted.Search(configuration.isEmpty() ? runs : runs.inConfiguration(configuration), sides),
                method,
                join(row, isRoot && column.equals("caller") ? List.of("root_signature") : signatures, ""),
                row.text("runtime"),
                !text(row, "compiler").isEmpty()
                        ? join(row, List.of("compiler", "tier", "tier_name", "regime"), "|")
                        : "",
                text(row, "program"),
                sides.isEmpty() ? "" : text(row, Group.CONFIGURATION));
        return Optional.of(new Mention(method, wanted, callee, Commands.trees(runs.selection(), method, sides, row)));
    }

    private static String join(Line row, List<String> columns, String separator) {
        return columns.stream()
                .map(column -> text(row, column))
                .filter(text -> !text.isEmpty())
                .collect(joining(separator));
    }

    /** Empty if the value is NULL or the row has no such column. */
    private static String text(Line row, String column) {
        return row.columns().contains(column) ? Objects.toString(row.get(column), "") : "";
    }

    /** A method's name without its package or namespace, for where there is little room. */
    static String brief(@Nullable Object method) {
        return Html.label(Objects.toString(method, "an unnamed method").replaceFirst("^[^:\\[<]*\\.", ""));
    }
}
