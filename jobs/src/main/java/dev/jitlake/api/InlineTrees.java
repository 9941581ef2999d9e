package dev.jitlake.api;

import java.util.List;

/** The inline trees of a method. {@code toString()} draws them as {@code jitlake tree} does. */
public interface InlineTrees {
    /** The trees as one row per decision, as {@code jitlake tree --format csv} gives them. */
    Table table();

    /** What a reader must know, such as that the limit left trees out. */
    List<String> notes();
}
