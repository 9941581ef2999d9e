package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One compilation's decisions.
 *
 * @param root a row of {@link Trees#rows}, for its columns on the compilation
 * @param sites the calls in the root, and those whose parent is unknown
 */
public record InlineTree(Line root, List<Site> sites) implements Drawing {
    /** A decision, and those inside the body that it inlined. */
    public record Site(Line decision, List<Site> children) {}

    /** Builds the tree from one compilation's rows. A delayed inline comes long after its siblings, so go by parent. */
    static InlineTree of(List<Line> rows) {
        return of(rows.get(0), rows);
    }

    static InlineTree of(Line root, List<Line> rows) {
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
        return new InlineTree(root, top);
    }

    void dropCallsWithoutVerdict() {
        Predicate<Site> isCalled = site -> site.decision.is("outcome", "called");
        sites.removeIf(isCalled);
        Branch.walk(sites, Site::children)
                .forEach(branch -> branch.node().children.removeIf(isCalled));
    }

    @Override
    public List<String> draw() {
        List<String> lines = new ArrayList<>(List.of(title(), origin(), cost()));
        for (Branch<Site> branch : Branch.walk(sites, Site::children)) {
            Line site = branch.node().decision();
            lines.add(branch.twigs() + Caption.of(site).line() + "  " + account(site));
        }
        gap().ifPresent(lines::add);
        unnatural().ifPresent(lines::add);
        return lines.stream().map(Text::visible).toList();
    }

    @Override
    public Outline outline() {
        List<Branch<Site>> branches = Branch.walk(sites, Site::children);
        Weights weights = new Weights(this, branches.stream().map(Branch::node).toList());
        List<Outline.Node> nodes = new ArrayList<>();
        for (Branch<Site> branch : branches) {
            Line site = branch.node().decision();
            nodes.add(new Outline.Node(
                    branch.depth(),
                    Caption.of(site),
                    site.text("outcome"),
                    "",
                    account(site),
                    weights.mark(branch.node()),
                    callee(site),
                    weights.span(branch.node())));
        }
        return new Outline(
                title(),
                List.of(origin(), cost()),
                nodes,
                Stream.concat(gap().stream(), unnatural().stream()).toList(),
                weights.icicle());
    }

    /** Null unless the site's row has the callee's id, as those of a {@link TreeBatch} do. */
    Outline.@Nullable Callee callee(Line site) {
        return site.find("callee_id") instanceof Long id && site.has("callee")
                ? new Outline.Callee(root.text("run_id"), id, site.text("callee"), (String) site.get("signature"))
                : null;
    }

    private static String account(Line site) {
        return verdict(site) + part(site, ", count ", "call_count", "") + measured(site) + source(site) + doubt(site);
    }

    private static String source(Line site) {
        return part(
                site, site.find("source_file") == null ? ", line " : ", " + site.text("source_file") + ":", "line", "");
    }

    /** What a capture of marginal cost found for an inline. */
    private static String measured(Line site) {
        if (site.find("size_delta_bytes") == null) {
            return part(site, ", not measured (", "step_status", ")").replace('_', ' ');
        }
        String time = site.find("time_delta_stderr_ns") == null
                ? ""
                : String.format(
                        Locale.ROOT,
                        " and %+.0f ± %.0f µs",
                        site.number("time_delta_ns") / 1000,
                        site.number("time_delta_stderr_ns") / 1000);
        return String.format(Locale.ROOT, ", measured %+d B", site.integer("size_delta_bytes")) + time;
    }

    private Optional<String> unnatural() {
        Object natural = root.find("natural_code_bytes");
        return natural == null || natural.equals(root.find("whole_code_bytes"))
                ? Optional.empty()
                : Optional.of("(compiled again for the measurements, the whole tree missed the natural " + natural
                        + " B" + part(root, ", with ", "whole_code_bytes", " B") + ")");
    }

    String title() {
        return root.text("root") + part(root, isDotnet() ? "  " : "", "signature", "");
    }

    /** Why the tree shows less than a reader might expect. */
    Optional<String> gap() {
        return switch (root.text("inline_coverage")) {
            case "none" -> Optional.of("(the trace holds no decisions for this compilation)");
            case "successes" -> Optional.of("(the trace holds no refusals)");
            case "partial" ->
                Optional.of(
                        root.is("instrumentation", "print") || root.is("instrumentation", "xlog")
                                ? "(the text does not show for certain that these, and no other, decisions are this compile's)"
                                : "(the trace holds only some of the decisions)");
            default ->
                sites.isEmpty() ? Optional.of(isDotnet() ? "(no inline decisions)" : "(no calls)") : Optional.empty();
        };
    }

    private boolean isDotnet() {
        return root.is("runtime", "coreclr");
    }

    /** What tells the tree from the method's others, as in {@code compile 12, c2 tier 4, OSR}. */
    public String name() {
        String tier = root.has("tier_name") ? part(root, " ", "tier_name", "") : part(root, " tier ", "tier", "");
        return "compile " + root.integer("compile_id") + part(root, ", ", "compiler", "") + tier
                + (root.isTrue("is_osr") && !tier.contains("OSR") ? ", OSR" : "");
    }

    String origin() {
        return name()
                + (root.isTrue("is_remote") ? ", remote" : "")
                + (root.is("jitserver_role", "server") ? ", in the server's log" : "")
                + (root.is("status", "ok") ? "" : ", " + root.text("status") + part(root, " (", "failure_reason", ")"))
                + ", run " + root.text("run_id") + part(root, ", ", "runtime", "")
                + part(root, " ", "runtime_version", "") + part(root, ", ", "configuration", "")
                + (("run " + root.text("run_id")).equals(root.find("program")) ? "" : part(root, ", ", "program", ""));
    }

    String cost() {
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

    static String verdict(Line site) {
        return site.text("outcome")
                + (site.is("reason", site.text("outcome")) ? "" : part(site, ": ", "reason", ""))
                + part(site, " (", "cached_cause", ")")
                + (site.is("outcome", "refused") ? part(site, " [", "flag", "]") : "");
    }

    static String doubt(Line site) {
        return site.isTrue("tree_exact") ? "" : " (place in the tree uncertain)";
    }

    private static String part(Line row, String before, String column, String after) {
        return row.find(column) != null ? before + row.text(column) + after : "";
    }
}
