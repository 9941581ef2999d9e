package dev.jitlake.jobs.result;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The columns that answer a job's question, for a reader who has no room for all.
 *
 * @param ranked most important first; the columns of one entry, such as a figure and its n, are shown together or not
 *     at all, and the first entry always is
 * @param ownGroups the columns that tell this job's groups apart, besides those that do so in every job
 */
public record AnswerColumns(List<List<String>> ranked, List<String> ownGroups) {
    public static final AnswerColumns ALL = new AnswerColumns(List.of(), List.of());

    private static final Set<String> GROUPS = Set.of(
            "held",
            "runtime",
            "runtime_version",
            "configuration",
            "compiler",
            "tier",
            "tier_name",
            "regime",
            "forced_compiler",
            "sampler",
            "program",
            "target",
            "instrumentation",
            "time_source");

    /** From the header lines {@code shows}, as in {@code callee+n, share}, and {@code groups}. */
    public static AnswerColumns of(String shows, String groups) {
        return new AnswerColumns(
                words(shows.replaceAll("\\s*\\+\\s*", "+")).stream()
                        .map(entry -> List.of(entry.split("\\+")))
                        .toList(),
                words(groups));
    }

    private static List<String> words(String text) {
        return Stream.of(text.split("[\\s,]+")).filter(word -> !word.isEmpty()).toList();
    }

    /** Each once, most important first. */
    public List<String> names() {
        return ranked.stream().flatMap(List::stream).distinct().toList();
    }

    /** Whether a column must be told with its rows in some way, though it is not among those that are always shown. */
    public boolean isGroup(String column) {
        return (GROUPS.contains(column) || ownGroups.contains(column))
                && (ranked.isEmpty() || !ranked.get(0).contains(column));
    }
}
