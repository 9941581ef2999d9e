package dev.jitlake.report.pages;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.tree.InlineTree;
import dev.jitlake.jobs.tree.Outline;
import dev.jitlake.jobs.tree.Outline.Callee;
import dev.jitlake.jobs.tree.Outline.Icicle;
import dev.jitlake.jobs.tree.Outline.Node;
import dev.jitlake.jobs.tree.Outline.Span;
import dev.jitlake.report.html.Html;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Trees as {@code tree.js} takes them. A tree has the same number in the index, which says whose it is. */
final class TreePack {
    final Pack index = new Pack("tree-index");
    final Pack trees = new Pack("trees");

    /**
     * What a page must know of a tree before it unpacks it.
     *
     * @param rank a page opens with its tree of the highest
     * @param pair for a merged tree, the number that its link has
     */
    private record Label(
            int method,
            long compile,
            String name,
            long rank,
            @Nullable Integer pair) {}

    private record Tree(
            List<String> heading,
            List<Object[]> nodes,
            List<String> remarks,
            @Nullable Icicle icicle) {}

    private final Catalog catalog;

    TreePack(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Code ranks above a failure, then by its tier, and a whole method above an entry into one of its loops. */
    void add(InlineTree tree) {
        Line root = tree.root();
        long height = root.has("height") ? root.integer("height") : 0;
        long rank = root.is("status", "ok") ? 2 * height + (root.isTrue("is_osr") ? 0 : 1) : -1;
        add(new Label(method(root), root.integer("compile_id"), Html.label(tree.name()), rank, null), tree.outline());
    }

    void addMerged(int pair, Line root, Outline outline) {
        String name = "base → head" + (root.has("compiler") ? ", " + root.text("compiler") : "")
                + (root.has("tier") ? " tier " + root.text("tier") : "");
        add(new Label(method(root), root.integer("compile_id"), name, 0, pair), outline);
    }

    private int method(Line root) {
        return catalog.number(
                root.text("run_id"), root.integer("method_id"), root.text("root"), (String) root.get("signature"));
    }

    private void add(Label label, Outline outline) {
        index.add(label);
        trees.add(new Tree(
                outline.heading().stream().map(Html::label).toList(),
                outline.nodes().stream().map(this::node).toList(),
                outline.remarks(),
                outline.icicle()));
    }

    /** An array, since the fields' names would be most of what is packed. */
    private Object[] node(Node node) {
        Callee callee = node.callee();
        Span span = node.span();
        return new Object[] {
            node.depth(),
            callee == null ? -1 : catalog.number(callee.runId(), callee.methodId(), callee.name(), callee.signature()),
            node.site().offset(),
            node.site().size(),
            node.outcome(),
            Html.label(node.before()),
            Html.label(node.verdict()),
            node.mark(),
            span == null ? 0 : span.start(),
            span == null ? 0 : span.bytes()
        };
    }
}
