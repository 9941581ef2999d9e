package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.output.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One compilation's decisions.
 *
 * @param root a row of {@link Trees#rows}, for its columns on the compilation
 * @param sites the calls in the root, and those whose parent is unknown
 */
public record InlineTree(Line root, List<Site> sites) {
    /** A decision, and those inside the body that it inlined. */
    public record Site(Line decision, List<Site> children) {}

    private record Pending(Site site, String indent, boolean isLast) {}

    /** Builds the tree from one compilation's rows. A delayed inline comes long after its siblings, so go by parent. */
    static InlineTree of(List<Line> rows) {
        List<Site> top = new ArrayList<>();
        Map<Long, Site> byOrdinal = new HashMap<>();
        for (Line row : rows) {
            if (row.has("ordinal")) {
                byOrdinal.put(row.integer("ordinal"), new Site(row, new ArrayList<>()));
            }
        }
        for (Line row : rows) {
            Site site = row.has("ordinal") ? byOrdinal.get(row.integer("ordinal")) : null;
            Site parent = row.has("parent_ordinal") ? byOrdinal.get(row.integer("parent_ordinal")) : null;
            if (site != null) {
                (parent == null ? top : parent.children()).add(site);
            }
        }
        return new InlineTree(rows.get(0), top);
    }

    /** The tree as lines of text that are safe for a terminal. */
    public List<String> draw() {
        List<String> lines = new ArrayList<>();
        lines.add(root.text("root") + part(root, isDotnet() ? "  " : "", "signature", ""));
        lines.add(origin());
        lines.add(cost());
        Deque<Pending> pending = new ArrayDeque<>();
        push(pending, sites, "");
        while (!pending.isEmpty()) {
            Pending next = pending.pop();
            lines.add(next.indent()
                    + (next.isLast() ? "└─ " : "├─ ")
                    + describe(next.site().decision()));
            push(pending, next.site().children(), next.indent() + (next.isLast() ? "   " : "│  "));
        }
        switch (root.text("inline_coverage")) {
            case "none" -> lines.add("(the trace holds no decisions for this compilation)");
            case "successes" -> lines.add("(the trace holds no refusals)");
            case "partial" -> lines.add("(the trace holds only some of the decisions)");
            default ->
                lines.addAll(
                        sites.isEmpty() ? List.of(isDotnet() ? "(no inline decisions)" : "(no calls)") : List.of());
        }
        return lines.stream().map(Text::visible).toList();
    }

    private static void push(Deque<Pending> pending, List<Site> sites, String indent) {
        for (int i = sites.size() - 1; i >= 0; i--) {
            pending.push(new Pending(sites.get(i), indent, i == sites.size() - 1));
        }
    }

    private boolean isDotnet() {
        return root.is("runtime", "coreclr");
    }

    private String origin() {
        String tier = root.has("tier_name") ? part(root, " ", "tier_name", "") : part(root, " tier ", "tier", "");
        return "compile " + root.integer("compile_id") + part(root, ", ", "compiler", "") + tier
                + (root.isTrue("is_osr") && !tier.contains("OSR") ? ", OSR" : "")
                + (root.is("status", "ok") ? "" : ", " + root.text("status") + part(root, " (", "failure_reason", ")"))
                + ", run " + root.text("run_id") + part(root, ", ", "runtime", "")
                + part(root, " ", "runtime_version", "");
    }

    private String cost() {
        String code = root.has("code_bytes")
                ? part(root, ", code ", "code_bytes", " B")
                : part(root, ", code ", "jfr_code_bytes", " B (JFR's measure)");
        String time = "";
        if (root.has("jit_time_ns")) {
            long nanoseconds = root.integer("jit_time_ns");
            time = ", JIT time "
                    + (root.is("time_source", "log")
                            ? nanoseconds / 1_000_000 + " ms (in 1 ms steps)"
                            : Text.duration((double) nanoseconds));
        }
        return (isDotnet() ? "IL " : "bytecode ")
                + (root.has("bytecode_bytes") ? root.text("bytecode_bytes") + " B" : "unknown")
                + part(root, ", inlined ", "inlined_bytes", " B")
                + code
                + time;
    }

    private static String describe(Line site) {
        return part(site, "@", "call_offset", " ")
                + (site.has("callee") ? site.text("callee") : "(unnamed callee)")
                + part(site, " (", "callee_bytes", " B)")
                + "  " + site.text("outcome")
                + (site.is("reason", site.text("outcome")) ? "" : part(site, ": ", "reason", ""))
                + part(site, " (", "cached_cause", ")")
                + (site.is("outcome", "refused") ? part(site, " [", "flag", "]") : "")
                + part(site, ", count ", "call_count", "")
                + (site.isTrue("tree_exact") ? "" : " (place in the tree uncertain)");
    }

    private static String part(Line row, String before, String column, String after) {
        return row.has(column) ? before + row.text(column) + after : "";
    }
}
