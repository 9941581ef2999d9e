package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.tree.InlineTree.Site;
import dev.jitlake.jobs.tree.SitePair.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method's tree on the base and on the head, laid over each other. At least one side compiled it. */
record MergedTree(@Nullable InlineTree base, @Nullable InlineTree head) implements Drawing {
    private static final List<String> OF_ROOT = List.of("tree", "root", "signature", "compiler", "tier", "tier_name");
    private static final List<String> OF_SITE = List.of("call_offset", "callee", "callee_bytes");
    private static final List<String> OF_VERDICT = List.of("outcome", "reason");
    private static final List<String> OF_COMPILATION = List.of("run_id", "compile_id", "code_bytes");

    static final List<String> COLUMNS = Stream.of(
                    OF_ROOT, List.of("depth", "change"), OF_SITE, onBothSides(OF_VERDICT), onBothSides(OF_COMPILATION))
            .flatMap(List::stream)
            .toList();

    private static List<String> onBothSides(List<String> columns) {
        return Stream.of("base_", "head_")
                .flatMap(side -> columns.stream().map(side::concat))
                .toList();
    }

    /** From the rows of one pair of compilations. */
    static MergedTree of(List<Line> rows) {
        return of(side(rows, 0), side(rows, 1));
    }

    /** A JITServer's client does not list the calls that are left, so the other side's would look new. */
    static MergedTree of(@Nullable InlineTree base, @Nullable InlineTree head) {
        List<InlineTree> sides = Stream.of(base, head).filter(Objects::nonNull).toList();
        if (sides.stream().anyMatch(side -> side.root().isTrue("is_remote"))) {
            sides.forEach(InlineTree::dropCallsWithoutVerdict);
        }
        return new MergedTree(base, head);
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
            lines.add(pair.change().mark + " " + branch.twigs() + InlineTree.call(pair.either()) + "  " + before(pair)
                    + verdict(pair));
        }
        lines.addAll(remarks());
        return lines.stream().map(Text::visible).toList();
    }

    @Override
    public String html() {
        List<Branch<SitePair>> branches = branches();
        Outline outline = new Outline();
        for (Branch<SitePair> branch : branches) {
            SitePair pair = branch.node();
            Change change = pair.change();
            outline.add(
                    branch.depth(),
                    pair.either(),
                    before(pair),
                    verdict(pair),
                    change == Change.SAME ? "" : change.mark + " " + change.text);
        }
        return outline.html(either().title(), heading(branches), remarks());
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

    /** The base's verdict and an arrow, if the head's is another. */
    private static String before(SitePair pair) {
        Site base = pair.base();
        boolean differs = pair.change() == Change.FLIPPED || pair.change() == Change.REASON;
        return differs && base != null ? InlineTree.verdict(base.decision()) + " → " : "";
    }

    private static String verdict(SitePair pair) {
        return InlineTree.verdict(pair.either()) + InlineTree.doubt(pair.either());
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
        add(values, pair == null || pair.base() == null ? null : pair.base().decision(), OF_VERDICT);
        add(values, pair == null || pair.head() == null ? null : pair.head().decision(), OF_VERDICT);
        add(values, base == null ? null : base.root(), OF_COMPILATION);
        add(values, head == null ? null : head.root(), OF_COMPILATION);
        return new Line(COLUMNS, values);
    }

    private static void add(List<@Nullable Object> values, @Nullable Line from, List<String> columns) {
        columns.forEach(column -> values.add(from == null ? null : from.get(column)));
    }

    private List<Branch<SitePair>> branches() {
        return Branch.walk(
                SitePair.of(base == null ? List.of() : base.sites(), head == null ? List.of() : head.sites()),
                SitePair::children);
    }

    private InlineTree either() {
        return Objects.requireNonNull(head == null ? base : head);
    }
}
