package dev.jitlake.jobs.tree;

import static java.util.stream.Collectors.toMap;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.tree.SitePair.Change;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A method's trees on a base and a head, as one. At least one side has a tree.
 *
 * @param baseOffsets where the head's calls are on the base, by ordinal, if an edit may have moved them
 */
record MergedTree(@Nullable InlineTree base, @Nullable InlineTree head, Map<Long, Long> baseOffsets)
        implements Drawing {
    private static final List<String> OF_ROOT =
            List.of("tree", "root", "signature", "compiler", "tier", "tier_name", "program");
    private static final List<String> OF_SITE = List.of("call_offset", "callee", "callee_bytes");
    private static final List<String> OF_VERDICT = List.of("outcome", "reason");
    private static final List<String> OF_BYTECODE = List.of("call_offset", "callee_bytes");
    private static final String NOT_INLINED = "not inlined";
    private static final List<String> OF_COMPILATION = List.of("run_id", "compile_id", "code_bytes", "configuration");

    static final List<String> COLUMNS = Stream.of(
                    OF_ROOT,
                    List.of("depth", "change"),
                    OF_SITE,
                    onBothSides(OF_VERDICT),
                    onBothSides(OF_COMPILATION),
                    onBothSides(OF_BYTECODE))
            .flatMap(List::stream)
            .toList();

    private static List<String> onBothSides(List<String> columns) {
        return Stream.of("base_", "head_")
                .flatMap(side -> columns.stream().map(side::concat))
                .toList();
    }

    /** From the rows of one pair of compilations. */
    static MergedTree of(List<Line> rows) {
        return of(side(rows, 0), side(rows, 1), rows);
    }

    /** Merges two trees. Among the rows, those of the head with a {@code base_offset} tell where its calls were. */
    static MergedTree of(@Nullable InlineTree base, @Nullable InlineTree head, List<Line> rows) {
        // A JITServer's client does not list the calls that are left, so the other side's would look new.
        List<InlineTree> sides = Stream.of(base, head).filter(Objects::nonNull).toList();
        if (sides.stream().anyMatch(side -> side.root().isTrue("is_remote"))) {
            sides.forEach(InlineTree::dropCallsWithoutVerdict);
        }
        return new MergedTree(
                base,
                head,
                rows.stream()
                        .filter(row -> row.integer("side") == 1 && row.has("base_offset"))
                        .collect(toMap(row -> row.integer("ordinal"), row -> row.integer("base_offset"))));
    }

    private static @Nullable InlineTree side(List<Line> rows, int side) {
        List<Line> own =
                rows.stream().filter(row -> row.integer("side") == side).toList();
        return own.isEmpty() ? null : InlineTree.of(own);
    }

    @Override
    public List<String> draw() {
        List<Branch<SitePair>> branches = branches();
        List<String> lines = new ArrayList<>(List.of(either().title()));
        lines.addAll(heading(branches));
        for (Branch<SitePair> branch : branches) {
            SitePair pair = branch.node();
            lines.add(pair.change().mark + " " + branch.twigs() + caption(pair).line() + "  " + before(pair)
                    + verdict(pair));
        }
        lines.addAll(remarks());
        return lines.stream().map(Text::visible).toList();
    }

    @Override
    public Outline outline() {
        List<Branch<SitePair>> branches = branches();
        List<Outline.Node> nodes = new ArrayList<>();
        for (Branch<SitePair> branch : branches) {
            SitePair pair = branch.node();
            Change change = pair.change();
            nodes.add(new Outline.Node(
                    branch.depth(),
                    caption(pair),
                    pair.either().text("outcome"),
                    before(pair),
                    verdict(pair),
                    change == Change.SAME ? "" : change.mark + " " + change.text,
                    Objects.requireNonNull(pair.head() == null ? base : head).callee(pair.either()),
                    null));
        }
        return new Outline(either().title(), heading(branches), nodes, remarks(), null);
    }

    private List<String> heading(List<Branch<SitePair>> branches) {
        List<String> lines = new ArrayList<>(heading("base", base));
        lines.addAll(heading("head", head));
        if (base != null && head != null) {
            lines.add(summary(branches));
        }
        return lines;
    }

    private List<String> remarks() {
        List<String> lines = new ArrayList<>();
        if (either().root().isTrue("is_paired_by_name")) {
            lines.add("(the method has no exact identity, so the sides are paired by name)");
        }
        if (base != null
                && head != null
                && !base.root().is("told_by", head.root().text("told_by"))) {
            lines.add("(the traces are of different kinds, which tell some decisions differently)");
        }
        return lines;
    }

    private static List<String> heading(String side, @Nullable InlineTree tree) {
        if (tree == null) {
            return List.of(side + ": not compiled at this tier");
        }
        long alike = tree.root().integer("alike");
        return List.of(
                side + ": " + tree.origin() + (alike > 1 ? " (the median of " + Text.count(alike) + ")" : ""),
                ("      " + tree.cost() + " " + tree.gap().orElse("")).stripTrailing());
    }

    private static String summary(List<Branch<SitePair>> branches) {
        List<String> parts = new ArrayList<>();
        for (Change change : Change.values()) {
            long n = branches.stream()
                    .filter(branch -> branch.node().change() == change)
                    .count();
            if (change != Change.SAME && n > 0) {
                parts.add(Text.count(n) + " " + (change == Change.REASON ? "for another reason" : change.text) + " ("
                        + change.mark + ")");
            }
        }
        return Text.count(branches.size(), "site") + ": "
                + (parts.isEmpty() ? "none differs" : String.join(", ", parts));
    }

    private static Caption caption(SitePair pair) {
        return Caption.of(pair.both("call_offset"), pair.either(), pair.both("callee_bytes"));
    }

    /** The base's verdict and an arrow, if the head's is another. */
    private static String before(SitePair pair) {
        Line base = pair.base();
        boolean differs = pair.change() == Change.FLIPPED || pair.change() == Change.REASON;
        return differs ? (base == null ? NOT_INLINED : InlineTree.verdict(base)) + " → " : "";
    }

    private static String verdict(SitePair pair) {
        boolean isGone = pair.change() == Change.FLIPPED && pair.head() == null;
        return (isGone ? NOT_INLINED : InlineTree.verdict(pair.either())) + InlineTree.doubt(pair.either());
    }

    /** A row per site in the order of the drawing, or one without a site if there is none. */
    List<Line> rows() {
        List<Branch<SitePair>> branches = branches();
        return branches.isEmpty()
                ? List.of(row(null))
                : branches.stream().map(this::row).toList();
    }

    private Line row(@Nullable Branch<SitePair> branch) {
        List<@Nullable Object> values = new ArrayList<>();
        SitePair pair = branch == null ? null : branch.node();
        add(values, either().root(), OF_ROOT);
        values.add(branch == null ? null : Integer.valueOf(branch.depth()));
        values.add(pair == null ? null : pair.change().text);
        add(values, pair == null ? null : pair.either(), OF_SITE);
        List<@Nullable Line> sides =
                Arrays.asList(pair == null ? null : pair.base(), pair == null ? null : pair.head());
        for (Line side : sides) {
            if (side == null && pair != null && pair.change() == Change.FLIPPED) {
                values.addAll(Arrays.asList(NOT_INLINED, null));
            } else {
                add(values, side, OF_VERDICT);
            }
        }
        add(values, base == null ? null : base.root(), OF_COMPILATION);
        add(values, head == null ? null : head.root(), OF_COMPILATION);
        sides.forEach(side -> add(values, side, OF_BYTECODE));
        return new Line(COLUMNS, values);
    }

    private static void add(List<@Nullable Object> values, @Nullable Line from, List<String> columns) {
        columns.forEach(column -> values.add(from == null ? null : from.get(column)));
    }

    private List<Branch<SitePair>> branches() {
        return Branch.walk(Overlay.of(base, head, baseOffsets), SitePair::children);
    }

    private InlineTree either() {
        return Objects.requireNonNull(head == null ? base : head);
    }
}
