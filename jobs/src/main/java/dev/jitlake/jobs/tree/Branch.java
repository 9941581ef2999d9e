package dev.jitlake.jobs.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** A node's place in the drawing of its tree. */
record Branch<T>(T node, int depth, String indent, boolean isLast) {
    /** Every node, each before its children. It does not recurse, since the depth is the trace's to choose. */
    static <T> List<Branch<T>> walk(List<T> top, Function<T, List<T>> children) {
        List<Branch<T>> branches = new ArrayList<>();
        Deque<Branch<T>> pending = new ArrayDeque<>();
        push(pending, top, 1, "");
        while (!pending.isEmpty()) {
            Branch<T> next = pending.pop();
            branches.add(next);
            push(pending, children.apply(next.node), next.depth + 1, next.indent + (next.isLast ? "   " : "│  "));
        }
        return branches;
    }

    private static <T> void push(Deque<Branch<T>> pending, List<T> nodes, int depth, String indent) {
        for (int i = nodes.size() - 1; i >= 0; i--) {
            pending.push(new Branch<>(nodes.get(i), depth, indent, i == nodes.size() - 1));
        }
    }

    /** The lines that lead up to the node's text. */
    String twigs() {
        return indent + (isLast ? "└─ " : "├─ ");
    }
}
