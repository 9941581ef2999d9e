package dev.jitlake.jobs.tree;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.schemas.JitlakeException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * The inline trees of a method, highest tier first.
 *
 * @param rows the same trees as a flat table
 * @param matching how many compilations match; more than the trees if the limit cut them off
 */
public record Trees(List<InlineTree> trees, Result rows, long matching) {
    /**
     * Finds a method's compilations.
     *
     * @param method a full name or its end, such as {@code String::hashCode}; {@code *} stands for any text
     * @param filters any of {@code compiler}, {@code tier}, {@code regime} and {@code compile_id}
     */
    public static Trees of(Analysis analysis, String method, Map<String, String> filters, int limit) {
        Result answer = analysis.run(SqlJobs.resource(Trees.class, "trees"), parameters(method, filters, limit));
        List<Line> lines = answer.lines();
        if (lines.isEmpty()) {
            throw new JitlakeException("no compilation of " + method
                    + (filters.isEmpty() ? "" : " with " + new TreeMap<>(filters)) + suggestions(analysis, method));
        }
        List<InlineTree> trees = byTree(lines).stream().map(InlineTree::of).toList();
        return new Trees(trees, answer, lines.get(0).integer("trees"));
    }

    static Map<String, String> parameters(String method, Map<String, String> filters, int limit) {
        Map<String, String> parameters = new HashMap<>(filters);
        parameters.put("pattern", pattern(method));
        parameters.put("limit", Integer.toString(limit));
        return parameters;
    }

    /** A user's name for a method as the parameter of {@code has-name.sql}. */
    public static String pattern(String method) {
        return method.replaceAll("[!%_]", "!$0").replace('*', '%');
    }

    static Collection<List<Line>> byTree(List<Line> lines) {
        return lines.stream()
                .collect(groupingBy(line -> line.integer("tree"), TreeMap::new, toList()))
                .values();
    }

    static String suggestions(Analysis analysis, String method) {
        String ownName = method.substring(Math.max(method.lastIndexOf(':'), method.lastIndexOf('.')) + 1);
        Map<String, String> word = Map.of("word", ownName.replace("*", "").toLowerCase(Locale.ROOT));
        List<String> similar = analysis.run(SqlJobs.resource(Trees.class, "similar"), word).lines().stream()
                .map(line -> line.text("found"))
                .toList();
        return similar.isEmpty()
                ? "; a method that was only inlined has no tree of its own (jitlake explain shows who inlined it)"
                : "; compiled methods with a like name: " + String.join(", ", similar);
    }
}
