package dev.jitlake.jobs.tree;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What {@code jitlake tree} shows: a method's own trees, or those of two sides merged. */
public record FoundTrees(List<? extends Drawing> trees, Result table, List<Note> notes) {
    /** How a notebook gets from the public type, which shows nothing internal, to the trees. */
    public interface Holder {
        FoundTrees found();
    }

    private static final List<String> OPTIONS =
            List.of("compiler", "tier", "regime", "compile_id", "limit", "base", "head");

    public static FoundTrees of(Analysis analysis, String method, Map<String, String> options) {
        for (String name : options.keySet()) {
            if (!OPTIONS.contains(name)) {
                throw new UsageException("tree has no option '" + name + "'; it has " + String.join(", ", OPTIONS));
            }
        }
        Map<String, String> filters = new HashMap<>(options);
        filters.computeIfPresent("compiler", (key, name) -> name.toLowerCase(Locale.ROOT));
        int limit = limit(filters.getOrDefault("limit", "20"));
        filters.remove("limit");
        if (!filters.containsKey("base") && !filters.containsKey("head")) {
            Trees found = Trees.of(analysis, method, filters, limit);
            return new FoundTrees(found.trees(), found.rows(), notes(List.of(), found.matching(), limit));
        } else if (!filters.containsKey("base") || !filters.containsKey("head")) {
            throw new UsageException("base and head go together");
        } else if (filters.containsKey("compile_id")) {
            throw new UsageException(
                    "a compile id does not apply to a comparison, which takes each run's last compilation");
        }
        MergedTrees found = MergedTrees.of(analysis, method, filters, limit);
        return new FoundTrees(found.trees(), found.rows(), notes(found.notes(), found.matching(), limit));
    }

    private static int limit(String text) {
        if (!text.matches("[1-9][0-9]*")) {
            throw new UsageException("the limit must be 1 or more, not '" + text + "'");
        }
        return text.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(text);
    }

    private static List<Note> notes(List<Note> own, long matching, int limit) {
        List<Note> notes = new ArrayList<>(own);
        if (matching > limit) {
            notes.add(Note.of(
                            "more-trees",
                            "Showing " + limit + " of " + matching
                                    + " trees; raise the limit, or choose runs, a compiler or a tier.")
                    .with("trees", matching));
        }
        return List.copyOf(notes);
    }

    /** The trees alone, with a blank line between two. */
    public String drawn() {
        return lines().map(line -> line + "\n").collect(joining());
    }

    /** The same line by line, which holds only one tree's drawing at a time. */
    public void drawTo(Writer out) throws IOException {
        for (Iterator<String> lines = lines().iterator(); lines.hasNext(); ) {
            out.append(lines.next()).append('\n');
        }
    }

    private Stream<String> lines() {
        return trees.stream()
                .flatMap(tree -> Stream.concat(Stream.of(""), tree.draw().stream()))
                .skip(1);
    }
}
