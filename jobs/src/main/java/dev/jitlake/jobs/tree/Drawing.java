package dev.jitlake.jobs.tree;

import java.util.List;

/** A tree that can be shown as text or on a page. */
public sealed interface Drawing permits InlineTree, MergedTree {
    /** The tree as lines that are safe for a terminal. */
    List<String> draw();

    Outline outline();
}
