package dev.jitlake.report.html;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.tree.Outline;
import dev.jitlake.jobs.tree.Outline.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A tree as nested {@code details} elements, which fold without a script. {@link Html#styled} adds its style. */
public final class TreeHtml {
    /** A larger tree starts folded, but for the paths to what changed. */
    private static final int OPEN_UP_TO = 40;

    private TreeHtml() {}

    public static String of(Outline tree) {
        List<Node> nodes = tree.nodes();
        List<Map<String, Object>> sites = new ArrayList<>();
        Deque<Integer> parents = new ArrayDeque<>();
        int lastChange = -1;
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            sites.add(values(node));
            lastChange = node.change().isEmpty() ? lastChange : i;
            int nextDepth = i + 1 < nodes.size() ? nodes.get(i + 1).depth() : 1;
            if (nextDepth > node.depth()) {
                parents.push(i);
            }
            sites.get(i).put("ends", Collections.nCopies(Math.max(0, node.depth() - nextDepth), true));
            while (parents.size() >= nextDepth) {
                int parent = parents.pop();
                sites.get(parent).put("inside", Text.count(i - parent, "call"));
                sites.get(parent)
                        .put(
                                "isOpen",
                                nodes.size() <= OPEN_UP_TO
                                        || (lastChange > parent
                                                && nodes.get(parent).change().isEmpty()));
            }
        }
        return Html.fill(
                "html/tree.html",
                Map.of(
                        "title",
                        Html.label(tree.title()),
                        "heading",
                        tree.heading().stream().map(Html::label).toList(),
                        "sites",
                        sites,
                        "remarks",
                        tree.remarks()));
    }

    private static Map<String, Object> values(Node node) {
        return new HashMap<>(Map.of(
                "change",
                node.change(),
                "offset",
                node.site().offset(),
                "callee",
                Html.label(node.site().callee()),
                "size",
                node.site().size(),
                "outcome",
                node.outcome(),
                "before",
                Html.label(node.before()),
                "verdict",
                Html.label(node.verdict())));
    }
}
