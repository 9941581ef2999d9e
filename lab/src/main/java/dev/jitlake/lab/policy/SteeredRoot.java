package dev.jitlake.lab.policy;

import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.lab.replay.Site;
import dev.jitlake.lab.replay.Tree;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.lab.vm.Root;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.Outcome;
import dev.jitlake.schemas.Reasons;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One root on its way from the default's tree to the policy's. */
final class SteeredRoot {
    /**
     * The bytecode that a policy may inline beyond the default's choices. C2's own limits let a tree grow until each
     * round takes seconds, and for 15 rounds.
     */
    static final int MOST_ADDED_BYTES = 2000;

    private final Compiled byDefault;
    private final Map<Long, Site> recorded = new HashMap<>();

    /** What the VM is asked to inline. A site that has left the tree stays, as the best guess should it come back. */
    private final Map<Place, Site> asked = new LinkedHashMap<>();

    /** What the policy would inline in the latest tree, had that any room left. */
    private final Set<Place> withheld = new HashSet<>();

    private Compiled latest;
    private Tree tree;
    private boolean wantsDefault;
    private @Nullable Compiled failedReplay;

    /** All that a replay file knows of a site. Two copies of a caller at one depth share their places. */
    private record Place(long callee, int offset, int depth) {
        static Place of(Site site) {
            return new Place(calleeOf(site).id(), site.offset(), site.depth());
        }
    }

    SteeredRoot(Compiled byDefault, Tree tree) {
        this.byDefault = byDefault;
        this.latest = byDefault;
        this.tree = tree;
        sites().forEach(site -> recorded.put(site.id(), site));
    }

    static JvmMethod calleeOf(Site site) {
        return Objects.requireNonNull(site.callee());
    }

    Root root() {
        return byDefault.root();
    }

    Compiled byDefault() {
        return byDefault;
    }

    Compiled latest() {
        return latest;
    }

    Tree tree() {
        return tree;
    }

    /** Those of the latest tree that the inliner was asked about: it has no say in intrinsics and virtual calls. */
    List<Site> sites() {
        return tree.sites().stream()
                .filter(site -> site.callee() != null
                        && (site.isAccepted() || site.outcome() == Outcome.REFUSED)
                        && !Reasons.NOT_DIRECT.equals(site.reasonClass()))
                .toList();
    }

    /** A method's OSR code has the same {@code site_id}s in the lake as its ordinary code, and needs its own here. */
    long idOf(Site site) {
        return root().isOsr() ? Ids.site(site.id(), root().osrBci(), 0, 0) : site.id();
    }

    /** The same site in the default's tree; null if that did not get there. */
    @Nullable
    Site recorded(Site site) {
        return recorded.get(site.id());
    }

    boolean wasInlined(Site site) {
        Site before = recorded(site);
        return before != null && before.isAccepted();
    }

    /**
     * Takes the verdicts on the latest tree, and returns whether they call for another compile. Of the sites that share
     * a place the first decides, so that no verdict depends on a later one. Inlines that are there keep their room.
     */
    boolean steer(Predicate<Site> inlines) {
        boolean isMoved = latest.equals(byDefault);
        if (isLikeDefault(tree)) {
            wantsDefault = sites().stream().allMatch(site -> inlines.test(site) == site.isAccepted());
        }
        int added = sites().stream()
                .filter(site -> site.isAccepted() && inlines.test(site))
                .mapToInt(this::bytesAddedBy)
                .sum();
        withheld.clear();
        Set<Place> decided = new HashSet<>();
        for (Site site : sites()) {
            Place place = Place.of(site);
            if (!decided.add(place)) {
                continue;
            }
            int more = site.isAccepted() || isAsked(site) ? 0 : bytesAddedBy(site);
            if (!inlines.test(site)) {
                isMoved |= asked.remove(place) != null;
            } else if (more > 0 && added >= MOST_ADDED_BYTES) {
                withheld.add(place);
            } else {
                added += more;
                isMoved |= asked.put(place, site) == null;
            }
        }
        // Around hidden classes the VM is told of callees, so a site that has left would go on forcing others.
        return asked.values()
                        .removeIf(site -> !decided.contains(Place.of(site))
                                && (tree.root().type().hidden()
                                        || calleeOf(site).type().hidden()))
                || isMoved;
    }

    private int bytesAddedBy(Site site) {
        return wasInlined(site) ? 0 : Objects.requireNonNullElse(site.calleeBytes(), 0);
    }

    /** Whether the policy agrees with all of the default's tree. */
    boolean wantsDefault() {
        return wantsDefault;
    }

    boolean isLikeDefault(Tree other) {
        return acceptedAmong(other.sites()).equals(acceptedAmong(recorded.values()));
    }

    private static Set<Long> acceptedAmong(Collection<Site> sites) {
        return sites.stream().filter(Site::isAccepted).map(Site::id).collect(Collectors.toSet());
    }

    Collection<Site> asked() {
        return asked.values();
    }

    boolean isAsked(Site site) {
        return asked.containsKey(Place.of(site));
    }

    boolean isWithheld(Site site) {
        return withheld.contains(Place.of(site));
    }

    /** The replay in whose place the default made the latest compile; null if that is a replay itself. */
    @Nullable
    Compiled failedReplay() {
        return failedReplay;
    }

    void compiled(Compiled compiled, Tree itsTree, @Nullable Compiled replaced) {
        latest = compiled;
        tree = itsTree;
        failedReplay = replaced;
    }
}
