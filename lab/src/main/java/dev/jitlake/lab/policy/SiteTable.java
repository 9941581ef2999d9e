package dev.jitlake.lab.policy;

import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.jobs.duckdb.SealedDatabase;
import dev.jitlake.lab.features.SiteFeatures;
import dev.jitlake.lab.features.SiteFeatures.Description;
import dev.jitlake.lab.replay.Site;
import dev.jitlake.lab.replay.Tree;
import dev.jitlake.lab.vm.LiveVm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of {@link SiteView} for one VM: each root's latest tree, whether or not it has changed in this round. */
final class SiteTable implements AutoCloseable {
    private static final int BATCH_ROWS = 10_000;
    private static final Description UNDESCRIBED = new Description(null, Map.of());

    private final LiveVm vm;
    private final Policy policy;
    private final @Nullable SiteFeatures features;
    private final SealedDatabase database = SiteView.newDatabase();

    /** The {@code compile_id} of each root's rows. */
    private final Map<SteeredRoot, Integer> shown = new LinkedHashMap<>();

    /** Its text is made only for a message. */
    private record Named(Site site) {
        @Override
        public String toString() {
            return "the call of " + SiteView.nameOf(site.callee()) + " in " + SiteView.nameOf(site.caller());
        }
    }

    SiteTable(LiveVm vm, Policy policy) {
        this.vm = vm;
        this.policy = policy;
        features = policy.readsBytecode() ? new SiteFeatures() : null;
    }

    void replace(List<SteeredRoot> roots) throws InterruptedException, ShardFailure {
        database.remove(
                SiteView.TREE,
                roots.stream().map(shown::get).filter(Objects::nonNull).toList());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (SteeredRoot root : roots) {
            Tree tree = root.tree();
            shown.put(root, tree.compileId());
            List<Site> sites = root.sites();
            Set<Integer> ordinals = sites.stream().map(Site::ordinal).collect(Collectors.toSet());
            Map<Integer, Description> descriptions = features == null
                    ? Map.of()
                    : features.of(vm, root.root(), tree, site -> ordinals.contains(site.ordinal()));
            for (Site site : sites) {
                rows.add(new SiteView.Row(root, tree, site, descriptions.getOrDefault(site.ordinal(), UNDESCRIBED))
                        .values(policy.model));
            }
            if (rows.size() >= BATCH_ROWS) {
                database.add(rows);
                rows.clear();
            }
        }
        database.add(rows);
    }

    void remove(SteeredRoot root) {
        database.remove(SiteView.TREE, List.of(Objects.requireNonNull(shown.remove(root))));
    }

    /** By {@code site_id}. */
    Map<Long, Boolean> verdicts() {
        Map<Long, Named> sites = new HashMap<>();
        shown.keySet().forEach(root -> root.sites().forEach(site -> sites.put(root.idOf(site), new Named(site))));
        return policy.query.verdicts(database, sites);
    }

    @Override
    public void close() {
        database.close();
    }
}
