package dev.jitlake.api;

import java.util.List;

/** What the JIT did with one method in one run. {@code toString()} is the screen that {@code jitlake explain} prints. */
public interface MethodStory {
    /** The whole story as one row per sentence, as {@code jitlake explain --format csv} gives it. */
    Table table();

    /** What a reader must know, such as that the name fits other methods or runs too. */
    List<String> notes();
}
