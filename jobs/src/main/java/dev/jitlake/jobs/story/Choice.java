package dev.jitlake.jobs.story;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.output.ShellWords;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.Trees;
import dev.jitlake.schemas.JitlakeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one method and the one run that a user's name is taken to mean.
 *
 * @param notes what else it could have meant, and how to ask for that
 */
record Choice(Story.Run run, long method, List<Note> notes) {
    private static final int MOST_NAMED = 2;

    /**
     * Chooses among the selected runs.
     *
     * @param method a name as {@code tree} takes it, which may go on with the start of a signature: {@code indexOf(I)}
     * @param id a {@code method_id}, for methods that share both name and signature
     */
    static Choice of(Analysis analysis, String method, @Nullable Long id) {
        Queries queries = new Queries(analysis);
        List<Line> named = named(queries, method);
        int bracket = named.isEmpty() ? method.indexOf('(') : -1;
        String name = bracket < 0 ? method : method.substring(0, bracket);
        String signature = method.substring(name.length());
        List<Line> namesakes = bracket < 0 ? named : named(queries, name);
        List<Line> matches = namesakes.stream()
                .filter(row -> Objects.toString(row.get("signature"), "").contains(signature))
                .filter(row -> id == null || id == row.integer("method_id"))
                .toList();
        if (matches.isEmpty()) {
            throw new JitlakeException("no method " + method + (id == null ? "" : " with the id " + id)
                    + (namesakes.isEmpty() ? Similar.hint(queries, name) : "; there is " + some(spelt(namesakes))));
        }
        Line best = matches.get(0);
        List<Story.Run> runs = Stories.runs(analysis);
        Story.Run run = runs.stream()
                .filter(each -> best.is("run_id", each.id()))
                .findFirst()
                .orElseThrow();
        List<Note> notes = new ArrayList<>();
        List<String> others = spelt(matches);
        others = others.subList(1, others.size());
        if (!others.isEmpty()) {
            notes.add(Note.of("more-methods", "The name also fits " + some(others) + ".")
                    .with("methods", others.size()));
        }
        List<String> elsewhere = runs.stream()
                .filter(each -> !each.equals(run)
                        && matches.stream().anyMatch(row -> row.is("run_id", each.id()) && isSame(row, best)))
                .map(each -> "--where run_id=" + each.id() + " (" + each.title() + ")")
                .toList();
        if (!elsewhere.isEmpty()) {
            notes.add(Note.of(
                            "more-runs",
                            "It is also in " + Text.count(elsewhere.size(), "other run")
                                    + "; choose by a label, or as in " + elsewhere.get(0) + ".")
                    .with("runs", elsewhere.size()));
        }
        return new Choice(run, best.integer("method_id"), List.copyOf(notes));
    }

    /** As for {@code tree}, a whole name hides those that only end in it. */
    private static List<Line> named(Queries queries, String name) {
        List<Line> rows = queries.lines("matches", Map.of("pattern", Trees.pattern(name)));
        List<Line> whole =
                rows.stream().filter(row -> row.isTrue("is_whole_name")).toList();
        return whole.isEmpty() ? rows : whole;
    }

    private static boolean isSame(Line one, Line other) {
        return one.is("method", other.text("method")) && Objects.equals(one.get("signature"), other.get("signature"));
    }

    /** The arguments that choose each method. Ids of hidden classes hold within a run, so only the first run's are given. */
    private static List<String> spelt(List<Line> matches) {
        Line best = matches.get(0);
        return matches.stream()
                .map(row -> {
                    String name = ShellWords.method(row.text("method"));
                    if (isSame(row, best) && row.is("run_id", best.text("run_id")) && !row.equals(best)) {
                        return "--id=" + row.integer("method_id");
                    }
                    String signature = Objects.toString(row.get("signature"), "");
                    boolean isOverload = row.is("method", best.text("method")) && signature.contains("(");
                    return ShellWords.line(List.of(
                            isOverload
                                    ? name + signature.substring(signature.indexOf('('), signature.lastIndexOf(')') + 1)
                                    : name));
                })
                .distinct()
                .toList();
    }

    private static String some(List<String> names) {
        return names.stream().limit(MOST_NAMED).collect(joining(", "))
                + (names.size() > MOST_NAMED ? " and " + Text.count(names.size() - MOST_NAMED) + " more" : "");
    }
}
