package dev.jitlake.jobs.tree;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.tree.InlineTree.Site;
import dev.jitlake.jobs.tree.SitePair.Change;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lays the head's tree over the base's. A site hangs where the head has it, and else where the base has. */
final class Overlay {
    private final SitePairing pairing;
    private final boolean lacksRefusals;
    private final IdentityHashMap<Site, Site> parents = new IdentityHashMap<>();
    private final IdentityHashMap<Site, SitePair> pairs = new IdentityHashMap<>();

    private Overlay(List<Site> base, List<Site> head, Map<Long, Long> baseOffsets, boolean lacksRefusals) {
        this.pairing = new SitePairing(base, head, baseOffsets);
        this.lacksRefusals = lacksRefusals;
    }

    /** The calls in the root. */
    static List<SitePair> of(@Nullable InlineTree base, @Nullable InlineTree head, Map<Long, Long> baseOffsets) {
        List<Site> before = base == null ? List.of() : base.sites();
        List<Site> after = head == null ? List.of() : head.sites();
        return new Overlay(before, after, baseOffsets, listsOnlySuccesses(base) && listsOnlySuccesses(head))
                .lay(before, after);
    }

    private static boolean listsOnlySuccesses(@Nullable InlineTree tree) {
        return tree != null && tree.root().is("inline_coverage", "successes");
    }

    private List<SitePair> lay(List<Site> baseTop, List<Site> headTop) {
        List<Site> base = flatten(baseTop);
        List<Site> head = flatten(headTop);
        List<SitePair> top = new ArrayList<>();
        for (Site site : base) {
            Site partner = pairing.partnerOf(site);
            SitePair pair = pair(site, partner);
            pairs.put(site, pair);
            if (partner != null) {
                pairs.put(partner, pair);
            }
            if (partner == null || !hasPlace(partner)) {
                siblingsOf(site, top).add(pair);
            }
        }
        for (Site site : head) {
            if (pairing.partnerOf(site) == null) {
                pairs.put(site, pair(null, site));
            }
            if (pairing.partnerOf(site) == null || hasPlace(site)) {
                siblingsOf(site, top).add(Objects.requireNonNull(pairs.get(site)));
            }
        }
        sort(top);
        Branch.walk(top, SitePair::children)
                .forEach(branch -> sort(branch.node().children()));
        return top;
    }

    /** RyuJIT does not say in which body it refused a call. A site with calls in it stays put, lest it hang below them. */
    private static boolean hasPlace(Site site) {
        return site.decision().has("depth") || !site.children().isEmpty();
    }

    private List<Site> flatten(List<Site> top) {
        List<Site> sites =
                Branch.walk(top, Site::children).stream().map(Branch::node).toList();
        sites.forEach(site -> site.children().forEach(child -> parents.put(child, site)));
        return sites;
    }

    private List<SitePair> siblingsOf(Site site, List<SitePair> top) {
        Site parent = parents.get(site);
        return parent == null ? top : Objects.requireNonNull(pairs.get(parent)).children();
    }

    private SitePair pair(@Nullable Site base, @Nullable Site head) {
        Line before = base == null ? null : base.decision();
        Line after = head == null ? null : head.decision();
        boolean isLoneInline =
                (base == null || head == null) && hasFlipped(Objects.requireNonNull(base == null ? head : base));
        return new SitePair(before, after, isLoneInline ? Change.FLIPPED : Change.of(before, after), new ArrayList<>());
    }

    /** Where only successes are listed, a site has flipped if one side lacks it in a body that both inlined. */
    private boolean hasFlipped(Site lone) {
        Site parent = parents.get(lone);
        Site other = parent == null ? null : pairing.partnerOf(parent);
        return lacksRefusals
                && lone.decision().is("outcome", "inlined")
                && !pairing.isCounted(lone)
                && (parent == null || (other != null && other.decision().is("outcome", "inlined")));
    }

    /** By the head's offsets, among which a call of the base alone keeps its distance from the one before it. */
    private static void sort(List<SitePair> siblings) {
        if (!siblings.stream().allMatch(pair -> pair.either().has("call_offset"))) {
            siblings.sort(Comparator.comparingLong(pair -> pair.either().integer("ordinal")));
            return;
        }
        TreeMap<Long, Long> shifts = new TreeMap<>();
        shifts.put(Long.MIN_VALUE, 0L);
        for (SitePair pair : siblings) {
            Line base = pair.base();
            if (base != null && base.has("call_offset") && pair.head() != null) {
                shifts.put(base.integer("call_offset"), offsetOf(pair) - base.integer("call_offset"));
            }
        }
        siblings.sort(Comparator.comparingLong(pair -> offsetOf(pair)
                + (pair.head() == null
                        ? Objects.requireNonNull(shifts.floorEntry(offsetOf(pair)))
                                .getValue()
                        : 0)));
    }

    private static long offsetOf(SitePair pair) {
        return pair.either().integer("call_offset");
    }
}
