package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.tree.InlineTree.Site;
import dev.jitlake.jobs.tree.Outline.Icicle;
import dev.jitlake.jobs.tree.Outline.Span;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a tree's bytecode lies, and which of its calls stand out.
 *
 * <p>A root of 10 B inlines a (20 B), which inlines b (5 B), and then c (15 B). The icicle is 50 B wide. Below the root,
 * a spans 25 B from 0 and c 15 B from 25; below a, b spans 5 B from 0. What has nothing below it is a body's own code.
 */
final class Weights {
    private static final int MARKS_OF_A_KIND = 3;
    private static final double LEAST_SHARE = 0.1;

    /** Below both, a refusal is not hot, even if it is the hottest of its tree. */
    private static final int LEAST_SAMPLES = 3;

    private static final int LEAST_CALLS = 1000;

    private final Line root;
    private final IdentityHashMap<Site, Long> totals = new IdentityHashMap<>();
    private final IdentityHashMap<Site, Span> spans = new IdentityHashMap<>();
    private final IdentityHashMap<Site, String> marks = new IdentityHashMap<>();
    private final long inlined;
    private final long unknownSizes;

    /** @param sites all of the tree's, each before its children */
    Weights(InlineTree tree, List<Site> sites) {
        root = tree.root();
        for (int i = sites.size() - 1; i >= 0; i--) {
            Site site = sites.get(i);
            totals.put(site, (isInlined(site) ? amount(site.decision(), "callee_bytes") : 0) + sum(site.children()));
        }
        inlined = sum(tree.sites());
        unknownSizes = (root.has("bytecode_bytes") ? 0 : 1)
                + sites.stream()
                        .filter(site -> isInlined(site) && !site.decision().has("callee_bytes"))
                        .count();
        lay(tree.sites(), 0);
        for (Site site : sites) {
            Span span = spans.get(site);
            if (span != null) {
                lay(site.children(), span.start());
            }
        }
        markLargest(tree.sites());
        markHottest(sites);
    }

    private void lay(List<Site> siblings, long from) {
        long start = from;
        for (Site site : siblings) {
            if (total(site) > 0) {
                spans.put(site, new Span(start, total(site)));
                start += total(site);
            }
        }
    }

    /** Only calls in the root compete, or a long chain would take every mark for the same bytes. */
    private void markLargest(List<Site> top) {
        top.stream()
                .filter(site -> total(site) > 0 && total(site) >= LEAST_SHARE * bytes())
                .sorted(Comparator.comparingLong(this::total).reversed())
                .limit(MARKS_OF_A_KIND)
                .forEach(site -> marks.put(site, "large inline: " + extent(total(site))));
    }

    private String extent(long bytes) {
        return unknownSizes > 0
                ? "at least " + Text.count(bytes) + " B"
                : Text.count(bytes) + " B, " + Text.percent((double) bytes / bytes());
    }

    /** As in the job {@code hot-refusals}, samples rank first and the JIT's own count breaks ties. */
    private void markHottest(List<Site> sites) {
        sites.stream()
                .filter(site -> site.decision().is("outcome", "refused"))
                .filter(site -> samples(site) > 0 || calls(site) >= LEAST_CALLS)
                .sorted(Comparator.comparingLong(Weights::samples)
                        .thenComparingLong(Weights::calls)
                        .reversed())
                .limit(MARKS_OF_A_KIND)
                .forEach(site -> marks.put(site, "hot refusal"));
    }

    private static long samples(Site site) {
        long samples = amount(site.decision(), "samples");
        return samples < LEAST_SAMPLES ? 0 : samples;
    }

    private static long calls(Site site) {
        return amount(site.decision(), "call_count");
    }

    @Nullable
    Span span(Site site) {
        return spans.get(site);
    }

    String mark(Site site) {
        return marks.getOrDefault(site, "");
    }

    @Nullable
    Icicle icicle() {
        if (inlined == 0) {
            return null;
        }
        String gap = unknownSizes == 0 ? "" : " It lacks " + Text.count(unknownSizes, "method") + " of unknown size.";
        return new Icicle(
                root.text("root"),
                bytes(),
                "The width is " + Text.count(bytes()) + " B of bytecode. Each inlined method lies below its caller."
                        + gap);
    }

    private long bytes() {
        return amount(root, "bytecode_bytes") + inlined;
    }

    private long sum(List<Site> sites) {
        return sites.stream().mapToLong(this::total).sum();
    }

    private long total(Site site) {
        return Objects.requireNonNull(totals.get(site));
    }

    private static boolean isInlined(Site site) {
        return site.decision().is("outcome", "inlined");
    }

    private static long amount(Line row, String column) {
        return row.find(column) instanceof Number number ? number.longValue() : 0;
    }
}
