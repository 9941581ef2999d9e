package dev.jitlake.jobs.tree;

import java.util.List;

/**
 * A tree in words, for a page to lay out.
 *
 * @param nodes each after its parent and before its children
 */
public record Outline(String title, List<String> heading, List<Node> nodes, List<String> remarks) {
    /**
     * A site.
     *
     * @param before what leads up to the verdict, such as the base's, or empty
     * @param change what a comparison found, or empty
     */
    public record Node(int depth, Caption site, String outcome, String before, String verdict, String change) {}
}
