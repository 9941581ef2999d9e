package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.html.Html;
import dev.jitlake.jobs.output.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A tree as nested {@code details} elements, which fold without a script. */
final class Outline {
    /** A larger tree starts folded, but for the paths to what changed. */
    private static final int OPEN_UP_TO = 40;

    private record Node(int depth, Caption site, String outcome, String before, String verdict, String change) {}

    private final List<Node> nodes = new ArrayList<>();

    /**
     * Adds a site, after its parent and before its children.
     *
     * @param before what leads up to the verdict, such as the base's, or empty
     * @param change what a comparison found, or empty
     */
    void add(int depth, Caption site, String outcome, String before, String verdict, String change) {
        nodes.add(new Node(depth, site, outcome, before, verdict, change));
    }

    String html(String title, List<String> heading, List<String> remarks) {
        List<Map<String, Object>> sites = new ArrayList<>();
        Deque<Integer> parents = new ArrayDeque<>();
        int lastChange = -1;
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            sites.add(values(node));
            lastChange = node.change.isEmpty() ? lastChange : i;
            int nextDepth = i + 1 < nodes.size() ? nodes.get(i + 1).depth : 1;
            if (nextDepth > node.depth) {
                parents.push(i);
            }
            sites.get(i).put("ends", Collections.nCopies(Math.max(0, node.depth - nextDepth), true));
            while (parents.size() >= nextDepth) {
                int parent = parents.pop();
                sites.get(parent).put("inside", Text.count(i - parent, "call"));
                sites.get(parent)
                        .put(
                                "isOpen",
                                nodes.size() <= OPEN_UP_TO
                                        || (lastChange > parent
                                                && nodes.get(parent).change.isEmpty()));
            }
        }
        return Html.fill(
                "tree/tree.html",
                Map.of(
                        "title",
                        Html.label(title),
                        "heading",
                        heading.stream().map(Html::label).toList(),
                        "sites",
                        sites,
                        "remarks",
                        remarks));
    }

    private static Map<String, Object> values(Node node) {
        return new HashMap<>(Map.of(
                "change",
                node.change,
                "offset",
                node.site.offset(),
                "callee",
                Html.label(node.site.callee()),
                "size",
                node.site.size(),
                "outcome",
                node.outcome,
                "before",
                Html.label(node.before),
                "verdict",
                Html.label(node.verdict)));
    }
}
