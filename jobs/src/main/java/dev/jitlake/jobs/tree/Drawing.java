package dev.jitlake.jobs.tree;

import java.util.List;

/** A tree that can be shown as text or as HTML. */
public sealed interface Drawing permits InlineTree, MergedTree {
    /** The tree as lines that are safe for a terminal. */
    List<String> draw();

    /** The tree as HTML that folds without a script. {@link dev.jitlake.jobs.html.Html#styled} adds its style. */
    String html();
}
