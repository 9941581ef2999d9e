package dev.jitlake.jobs.story;

import dev.jitlake.jobs.story.Story.Entry;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * A section before it is cut. Only the entries that are shown get worded, since a small method has thousands of callers.
 *
 * @param entries gives at most so many
 */
record Topic(String name, String title, int total, IntFunction<List<Entry>> entries) {
    /** A topic that keeps the first of its items. */
    static <T> Topic of(String name, String title, List<T> items, Function<T, Entry> words) {
        return new Topic(
                name,
                title,
                items.size(),
                most -> items.stream().limit(most).map(words).toList());
    }
}
