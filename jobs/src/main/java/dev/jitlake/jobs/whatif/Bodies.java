package dev.jitlake.jobs.whatif;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For each method, a place where the calls in its body were recorded. */
final class Bodies {
    private final Map<Method, Site> compiled = new HashMap<>();
    private final Map<Method, Site> inlined = new HashMap<>();

    /** @param isWhole false for an OSR compilation, whose root is parsed from a loop on */
    void add(Site root, boolean isWhole) {
        if (isWhole) {
            compiled.put(root.callee, root);
        }
        addInlined(root);
    }

    /** The body of a site's callee. One of another size is from another version of its class. */
    @Nullable
    Site of(Site site) {
        Site body = compiled.getOrDefault(site.callee, inlined.get(site.callee));
        return body != null && body.bytes == site.bytes ? body : null;
    }

    /** A caller's constants can cut branches off an inlined body, so the one with the most calls is kept. */
    private void addInlined(Site caller) {
        for (Site site : caller.calls()) {
            if (site.isInlined()) {
                inlined.merge(
                        site.callee,
                        site,
                        (kept, next) -> next.calls().size() > kept.calls().size() ? next : kept);
                addInlined(site);
            }
        }
    }
}
