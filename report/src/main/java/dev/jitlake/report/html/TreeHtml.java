package dev.jitlake.report.html;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.tree.Outline;
import dev.jitlake.jobs.tree.Outline.Icicle;
import dev.jitlake.jobs.tree.Outline.Node;
import dev.jitlake.jobs.tree.Outline.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A tree for a notebook, where no script runs: its icicle, and nested {@code details} elements. {@link Html#styled} adds
 * its style. The report's {@code tree.js} makes the same elements from the same outline, with links.
 */
public final class TreeHtml {
    /** A larger tree starts folded, but for the paths to its marks. */
    private static final int OPEN_UP_TO = 40;

    private TreeHtml() {}

    public static String of(Outline tree) {
        List<Node> nodes = tree.nodes();
        List<Map<String, Object>> sites = new ArrayList<>();
        Deque<Integer> parents = new ArrayDeque<>();
        int lastMark = -1;
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            sites.add(values(node));
            lastMark = node.mark().isEmpty() ? lastMark : i;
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
                                        || (lastMark > parent
                                                && nodes.get(parent).mark().isEmpty()));
            }
        }
        return Html.fill(
                "html/tree.html",
                Map.of(
                        "title",
                        Html.label(tree.title()),
                        "heading",
                        tree.heading().stream().map(Html::label).toList(),
                        "icicle",
                        Stream.ofNullable(tree.icicle())
                                .map(icicle -> icicle(icicle, nodes))
                                .toList(),
                        "sites",
                        sites,
                        "remarks",
                        tree.remarks()));
    }

    private static Map<String, Object> icicle(Icicle icicle, List<Node> nodes) {
        List<Map<String, Object>> blocks = new ArrayList<>();
        blocks.add(block(icicle.root(), 0, new Span(0, icicle.bytes()), false));
        int depth = 0;
        for (Node node : nodes) {
            Span span = node.span();
            if (span != null) {
                blocks.add(block(
                        node.site().callee(), node.depth(), span, !node.mark().isEmpty()));
                depth = Math.max(depth, node.depth());
            }
        }
        return Map.of("whole", icicle.bytes(), "deepest", depth, "blocks", blocks, "caption", icicle.caption());
    }

    private static Map<String, Object> block(String method, int depth, Span span, boolean isMarked) {
        return Map.of(
                "name",
                depth == 0 ? Html.brief(method) : Html.brief(method).replaceFirst("^.*?::(?![<.])", ""),
                "tip",
                Html.label(method) + ": " + Text.count(span.bytes()) + " B",
                "depth",
                depth,
                "span",
                span,
                "isMarked",
                isMarked);
    }

    private static Map<String, Object> values(Node node) {
        return new HashMap<>(Map.of(
                "mark",
                node.mark(),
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
